<?xml version="1.0" encoding="UTF-8"?>
<!--
  The harness writes each pool setting into the Executor element, as an attribute.
  overheadCountFactor lets through the pings that the HTTP/2 client starts with.
-->
<Server port="-1">
  <Listener className="org.apache.catalina.core.JreMemoryLeakPreventionListener"/>
  <Listener className="org.apache.catalina.core.ThreadLocalLeakPreventionListener"/>
  <Listener className="io.eagerpool.tomcat.JolokiaListener"
            port="${port.bridge}" user="ops" password="${password}"/>
  <Listener className="io.eagerpool.it.host.TomcatControl"/>

  <Service name="Catalina">
    <Executor name="http" className="io.eagerpool.tomcat.EagerExecutor"/>

    <Connector executor="${executor}" protocol="${protocol}" address="127.0.0.1"
               port="${port.plain}" acceptCount="1000">
      <UpgradeProtocol className="org.apache.coyote.http2.Http2Protocol" overheadCountFactor="0"/>
    </Connector>
    <Connector executor="${executor}" protocol="${protocol}" address="127.0.0.1"
               port="${port.tls}" acceptCount="1000" SSLEnabled="true" scheme="https" secure="true">
      <UpgradeProtocol className="org.apache.coyote.http2.Http2Protocol" overheadCountFactor="0"/>
      <SSLHostConfig>
        <Certificate type="EC" certificateKeystoreFile="${keystore}"
                     certificateKeystorePassword="${keystore.password}"/>
      </SSLHostConfig>
    </Connector>
    <Connector executor="${executor}" protocol="${protocol}" address="127.0.0.1"
               port="${port.limited}" acceptCount="1000" maxConnections="6"/>

    <!-- Tomcat reports its own background thread as a leak if it meets a context that stops. -->
    <Engine name="Catalina" defaultHost="localhost" backgroundProcessorDelay="-1">
      <Host name="localhost" appBase="webapps" autoDeploy="false">
        <Valve className="org.apache.catalina.valves.AccessLogValve" directory="."
               prefix="access.log" rotatable="false" buffered="false" pattern="%s %r"/>
      </Host>
    </Engine>
  </Service>
</Server>
