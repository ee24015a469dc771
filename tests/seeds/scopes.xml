<opsa-mef><define-fault-tree name="T">
<define-gate name="top"><atleast min="2"><gate name="A.g"/><event name="T.b"/><basic-event name="c"/></atleast></define-gate>
<define-component name="A" role="private">
<define-gate name="g"><or><basic-event name="a"/><basic-event name="d"/><house-event name="h"/></or></define-gate>
<define-house-event name="h"><constant value="false"/></define-house-event>
<define-parameter name="l" unit="hours-1"><lognormal-deviate><float value="1e-5"/><int value="3"/><float value="0.95"/></lognormal-deviate></define-parameter>
<define-basic-event name="a"><exponential><parameter name="l"/><system-mission-time/></exponential></define-basic-event>
<define-basic-event name="d"><periodic-test><parameter name="l"/><float value="0.1"/><int value="720"/><int value="9"/><system-mission-time/></periodic-test></define-basic-event>
</define-component>
<define-basic-event name="b"><switch><case><lt><pi/><int value="3"/></lt><GLM><int value="0"/><parameter name="A.l"/><int value="1"/><int value="5"/></GLM></case><Weibull><int value="900"/><int value="2"/><int value="0"/><int value="50"/></Weibull></switch></define-basic-event>
</define-fault-tree><model-data>
<define-basic-event name="c"><sub><int value="1"/><exp><neg><histogram><int value="0"/><bin><int value="1"/><int value="2"/></bin></histogram></neg></exp></sub></define-basic-event>
</model-data></opsa-mef>
