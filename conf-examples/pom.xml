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

  <artifactId>eagerpool-conf-examples</artifactId>
  <name>EagerPool examples</name>
  <description>Ready configurations, embedded servers and the demo. The module "it" boots them.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <!-- Both examples: the management port. -->
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-jolokia</artifactId>
    </dependency>

    <!-- EmbeddedTomcat -->
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-tomcat</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>${tomcat11.version}</version>
    </dependency>

    <!-- EmbeddedJetty -->
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-jetty</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.ee10</groupId>
      <artifactId>jetty-ee10-servlet</artifactId>
      <version>${jetty121.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-slf4j-impl</artifactId>
      <version>${jetty121.version}</version>
      <scope>runtime</scope>
    </dependency>

    <!-- The demo -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.23.0</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <!-- A class path for each embedded example, without the other server. -->
        <executions>
          <execution>
            <id>tomcat-class-path</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib/tomcat</outputDirectory>
              <includeScope>runtime</includeScope>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <excludeGroupIds>org.eclipse.jetty,jakarta.servlet</excludeGroupIds>
              <excludeArtifactIds>eagerpool-jetty</excludeArtifactIds>
            </configuration>
          </execution>
          <execution>
            <id>jetty-class-path</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib/jetty</outputDirectory>
              <includeScope>runtime</includeScope>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <excludeGroupIds>org.apache.tomcat</excludeGroupIds>
              <excludeArtifactIds>eagerpool-tomcat</excludeArtifactIds>
            </configuration>
          </execution>
          <execution>
            <id>tomcat-for-the-demo</id>
            <phase>package</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <excludes>*/webapps/**</excludes>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.tomcat</groupId>
                  <artifactId>tomcat</artifactId>
                  <version>${tomcat11.version}</version>
                  <type>tar.gz</type>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
