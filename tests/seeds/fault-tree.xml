<opsa-mef><define-fault-tree name="T"><define-gate name="top"><label>a &amp; b</label><atleast min="2">
<gate name="T.g"/><event name="h"/><and><basic-event name="a"/><constant value="true"/></and></atleast></define-gate>
<define-gate name="g"><or><basic-event name="a"/><basic-event name="b"/><basic-event name="b"/></or></define-gate>
</define-fault-tree><model-data><define-house-event name="h"><constant value="false"/></define-house-event>
<define-basic-event name="a"><parameter name="p"/></define-basic-event>
<define-parameter name="p"><float value="1e-3"/></define-parameter></model-data></opsa-mef>
