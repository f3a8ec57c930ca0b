<?xml version="1.0" encoding="UTF-8"?>
<!-- The stock executor's MBean. Without this file Tomcat would expose every method, stop too. -->
<mbeans-descriptors>
  <mbean name="EagerExecutor" type="io.eagerpool.tomcat.EagerExecutor" domain="Catalina" group="Executor"
         description="A view of an EagerPool; eagerpool:type=Pool has all its settings and figures">
    <attribute name="name" type="java.lang.String" description="Name by which connectors refer to the executor"/>
    <attribute name="maxThreads" type="int" description="Most workers"/>
    <attribute name="minSpareThreads" type="int" description="Workers kept when idle"/>
    <attribute name="maxIdleTime" type="int" description="Idle milliseconds before a worker leaves"/>
    <attribute name="maxQueueSize" type="int" description="Requests that may wait for a worker"/>
    <attribute name="threadRenewalDelay" type="long" description="Milliseconds between two renewals"/>
    <attribute name="namePrefix" type="java.lang.String" description="Start of each worker's thread name"/>
    <attribute name="daemon" type="boolean" is="true" description="Workers are daemon threads"/>
    <attribute name="threadPriority" type="int" description="Priority of the workers"/>
    <attribute name="activeCount" type="int" writeable="false" description="Workers that run a task"/>
    <attribute name="completedTaskCount" type="long" writeable="false" description="Tasks that ran"/>
    <attribute name="corePoolSize" type="int" writeable="false" description="Same as minSpareThreads"/>
    <attribute name="largestPoolSize" type="int" writeable="false" description="Most workers at once"/>
    <attribute name="poolSize" type="int" writeable="false" description="Workers"/>
    <attribute name="queueSize" type="int" writeable="false" description="Tasks that wait for a worker"/>
    <attribute name="stateName" type="java.lang.String" writeable="false" description="State in the lifecycle"/>
  </mbean>
  <mbean name="ShedValve" type="io.eagerpool.tomcat.ShedValve" domain="Catalina" group="Valve"
         description="Answers 503 to the requests that an EagerPool sheds">
    <attribute name="stateName" type="java.lang.String" writeable="false" description="State in the lifecycle"/>
  </mbean>
</mbeans-descriptors>
