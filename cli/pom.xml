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

  <artifactId>eagerpool-cli</artifactId>
  <name>EagerPool command</name>
  <description>The eagerpool command: reads and retunes the pools of one node or many.</description>

  <properties>
    <module.name>io.eagerpool.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-core</artifactId>
    </dependency>
    <!-- These two for their own rules, which "check" applies. Tomcat itself is not needed. -->
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-jolokia</artifactId>
    </dependency>
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-tomcat</artifactId>
    </dependency>
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-etcd</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
      <version>2.23.0</version>
    </dependency>
    <dependency>
      <groupId>io.eagerpool</groupId>
      <artifactId>eagerpool-etcd</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <argLine>-XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>all-jar</id>
            <!-- This jar has a JVM to itself, so nothing is relocated. -->
            <configuration combine.self="override">
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>all</shadedClassifierName>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/jolokia/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- The JVM indexes every entry at each start, so what etcd's client never loads stays out. -->
                  <artifact>io.grpc:grpc-netty-shaded</artifact>
                  <excludes>
                    <exclude>META-INF/license/**</exclude>
                    <exclude>META-INF/native*/**</exclude>
                    <exclude>**/tcnative/**</exclude>
                    <exclude>**/codec/spdy/**</exclude>
                    <exclude>**/codec/http/websocketx/**</exclude>
                    <exclude>**/codec/http/multipart/**</exclude>
                    <exclude>**/codec/socks*/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>io.etcd:jetcd-grpc</artifact>
                  <excludes>
                    <exclude>**/Vertx*</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.eagerpool.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
