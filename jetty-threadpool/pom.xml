<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.eagerpool</groupId>
    <artifactId>eagerpool-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>eagerpool-jetty</artifactId>
  <name>EagerPool for Jetty</name>
  <description>A thread pool for Jetty 12.0 and 12.1.</description>

  <dependencies>
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-jolokia</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- The older branch, so that nothing newer is used by accident. -->
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <version>${jetty120.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
