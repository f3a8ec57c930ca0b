<?xml version="1.0"?>
<!DOCTYPE Configure PUBLIC "-//Jetty//Configure//EN" "https://jetty.org/configure_10_0.dtd">

<!-- Adds the management port. A property that is not set leaves the option at its default. -->
<Configure id="Server" class="org.eclipse.jetty.server.Server">
  <Call name="addBean">
    <Arg>
      <New class="io.eagerpool.jetty.JolokiaBean">
        <Call name="setProperty">
          <Arg>address</Arg>
          <Arg><Property name="eagerpool.jolokia.address"/></Arg>
        </Call>
        <Call name="setProperty">
          <Arg>port</Arg>
          <Arg><Property name="eagerpool.jolokia.port"/></Arg>
        </Call>
        <Call name="setProperty">
          <Arg>user</Arg>
          <Arg><Property name="eagerpool.jolokia.user"/></Arg>
        </Call>
        <Call name="setProperty">
          <Arg>password</Arg>
          <Arg><Property name="eagerpool.jolokia.password"/></Arg>
        </Call>
        <Call name="setProperty">
          <Arg>passwordFile</Arg>
          <Arg><Property name="eagerpool.jolokia.passwordFile"/></Arg>
        </Call>
      </New>
    </Arg>
  </Call>
</Configure>
