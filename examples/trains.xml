<?xml version="1.0"?>
<opsa-mef>
  <define-fault-tree name="Feed">
    <define-gate name="NoFeed">
      <and><gate name="A.Lost"/><gate name="B.Lost"/></and>
    </define-gate>
    <define-component name="A" role="private">
      <define-gate name="Lost">
        <or><basic-event name="Pump"/><basic-event name="Supply"/></or>
      </define-gate>
      <define-basic-event name="Pump">
        <Weibull><float value="20000"/><float value="2"/><float value="0"/><system-mission-time/></Weibull>
      </define-basic-event>
    </define-component>
    <define-component name="B" role="private">
      <define-gate name="Lost">
        <or><basic-event name="Pump"/><basic-event name="Supply"/></or>
      </define-gate>
      <define-basic-event name="Pump">
        <Weibull><float value="30000"/><float value="2"/><float value="0"/><system-mission-time/></Weibull>
      </define-basic-event>
    </define-component>
  </define-fault-tree>
  <model-data>
    <define-parameter name="SupplyRate" unit="hours-1"><float value="2e-7"/></define-parameter>
    <define-basic-event name="Supply">
      <exponential><parameter name="SupplyRate"/><system-mission-time/></exponential>
    </define-basic-event>
  </model-data>
</opsa-mef>
