package io.eagerpool.it.host;

import io.eagerpool.tomcat.EagerExecutor;
import io.eagerpool.tomcat.JolokiaListener;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.valves.AccessLogValve;
import org.apache.coyote.http2.Http2Protocol;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;

/** Embedded Tomcat, set up as the tests' server.xml sets up a distribution. */
public final class TomcatMain {
  private TomcatMain() {}

  public static void main(String[] args) throws LifecycleException {
    var tomcat = new Tomcat();
    tomcat.setBaseDir(Control.BASE.toString());
    tomcat.setAddDefaultWebXmlToWebapp(false);
    addConnector(tomcat, "plain");
    secure(addConnector(tomcat, "tls"));
    addConnector(tomcat, "limited").setProperty("maxConnections", "6");

    var executor = EagerExecutor.install(tomcat);
    Control.settings().forEach(executor::setProperty);

    var bridge = new JolokiaListener();
    bridge.setProperty("port", String.valueOf(Control.port("bridge")));
    bridge.setProperty("user", "ops");
    bridge.setProperty("password", System.getProperty("password"));
    tomcat.getServer().addLifecycleListener(bridge);
    tomcat.getServer().addLifecycleListener(new TomcatControl());

    tomcat.getEngine().setBackgroundProcessorDelay(-1);
    tomcat.getHost().getPipeline().addValve(accessLog());
    tomcat.addWebapp("/app", Control.APP.toString());
    try {
      tomcat.start();
    } catch (LifecycleException e) {
      // Tomcat's utility threads would keep the JVM alive.
      tomcat.stop();
      throw e;
    }
  }

  private static Connector addConnector(Tomcat tomcat, String port) {
    var connector = new Connector(System.getProperty("protocol"));
    connector.setPort(Control.port(port));
    connector.setProperty("address", "127.0.0.1");
    connector.setProperty("acceptCount", "1000");
    var http2 = new Http2Protocol();
    http2.setOverheadCountFactor(0);
    connector.addUpgradeProtocol(http2);
    tomcat.getService().addConnector(connector);
    return connector;
  }

  private static void secure(Connector connector) {
    var config = new SSLHostConfig();
    var certificate = new SSLHostConfigCertificate(config, SSLHostConfigCertificate.Type.EC);
    certificate.setCertificateKeystoreFile(System.getProperty("keystore"));
    certificate.setCertificateKeystorePassword(System.getProperty("keystore.password"));
    config.addCertificate(certificate);
    connector.addSslHostConfig(config);
    connector.setProperty("SSLEnabled", "true");
    connector.setScheme("https");
    connector.setSecure(true);
  }

  private static AccessLogValve accessLog() {
    var log = new AccessLogValve();
    log.setDirectory(Control.BASE.toString());
    log.setPrefix(Control.ACCESS_LOG.getFileName().toString());
    log.setRotatable(false);
    log.setBuffered(false);
    log.setPattern("%s %r");
    return log;
  }
}
