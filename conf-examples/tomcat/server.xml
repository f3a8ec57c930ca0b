<?xml version="1.0" encoding="UTF-8"?>
<!--
  Tomcat on EagerPool. Copy eagerpool-tomcat-<version>-all.jar to lib/ and this file to conf/, or
  carry the marked elements over to your own server.xml.

  Tomcat reads each ${NAME:-default} from a system property or from conf/catalina.properties. To
  read them from the environment too, add this line to conf/catalina.properties:
    org.apache.tomcat.util.digester.PROPERTY_SOURCE=org.apache.tomcat.util.digester.EnvironmentPropertySource
-->
<Server port="-1">
  <Listener className="org.apache.catalina.core.JreMemoryLeakPreventionListener"/>

  <!-- Tomcat's own listener. It tells the pool to replace its threads when an application stops. -->
  <Listener className="org.apache.catalina.core.ThreadLocalLeakPreventionListener"/>

  <!--
    EagerPool: the management port, on loopback and on threads of its own, so it answers while every
    worker is blocked. Its /health needs no login and is never shed, so it suits a liveness probe.

    Tomcat does not start until POOL_PASSWORD is set. Or delete the password attribute, and the
    listener writes a random one to conf/eagerpool-jolokia.password.
  -->
  <Listener className="io.eagerpool.tomcat.JolokiaListener"
            port="${POOL_PORT:-7979}" user="ops" password="${POOL_PASSWORD}"/>

  <Service name="Catalina">
    <!--
      EagerPool: the pool. It must come before the connectors that name it.

      maxThreads    the most requests that run at once
      maxQueueSize  the most that wait for a worker; the next one gets a 503
      maxQueueTime  the longest that one waits before it gets a 503; keep it below your clients' timeout

      All three can be changed while the server runs.
    -->
    <Executor name="http" className="io.eagerpool.tomcat.EagerExecutor"
              maxThreads="${POOL_MAX_THREADS:-200}"
              maxQueueSize="1000"
              maxQueueTime="${POOL_MAX_QUEUE_TIME:-2s}"/>

    <!-- EagerPool: executor="http" puts a connector on the pool. Use 0.0.0.0 to serve other hosts. -->
    <Connector executor="http" address="${HTTP_ADDRESS:-127.0.0.1}" port="${HTTP_PORT:-8080}"
               connectionTimeout="20000">
      <UpgradeProtocol className="org.apache.coyote.http2.Http2Protocol"/>
    </Connector>

    <!--
      A liveness probe on the port above would be shed in an overload, and get a busy server
      restarted. If the probe must reach the application, give it this connector, which names no
      executor and so has threads of its own. It serves every path, so keep other clients off it.
    -->
    <Connector address="${HTTP_ADDRESS:-127.0.0.1}" port="${PROBE_PORT:-8081}"
               connectionTimeout="5000" maxThreads="4" minSpareThreads="1"/>

    <Engine name="Catalina" defaultHost="localhost">
      <Host name="localhost" appBase="webapps">
        <!-- Shed requests show here with status 503. -->
        <Valve className="org.apache.catalina.valves.AccessLogValve" directory="logs"
               prefix="access" suffix=".log" pattern="common"/>
      </Host>
    </Engine>
  </Service>
</Server>
