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

  <artifactId>eagerpool-tomcat</artifactId>
  <name>EagerPool for Tomcat</name>
  <description>An executor for Tomcat 9.0, 10.1 and 11.0.</description>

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
    <!-- The oldest branch, so that nothing newer is used by accident. -->
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>${tomcat9.version}</version>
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
