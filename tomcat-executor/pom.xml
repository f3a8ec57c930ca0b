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

  <properties>
    <module.name>io.eagerpool.tomcat</module.name>
  </properties>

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
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>storeconfig-for-tests</id>
            <phase>process-test-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <includes>*/lib/catalina-storeconfig.jar</includes>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.tomcat</groupId>
                  <artifactId>tomcat</artifactId>
                  <version>${tomcat10.version}</version>
                  <type>tar.gz</type>
                </artifactItem>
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
      <plugin>
        <!-- The tests name no type of the Servlet API either, and run on each branch. -->
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <!-- Tomcat's registry of MBeans cannot be turned on again once it is off. -->
          <reuseForks>false</reuseForks>
          <argLine>-XX:TieredStopAtLevel=1</argLine>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>storeconfig</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <id>tomcat10</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <reportNameSuffix>tomcat10</reportNameSuffix>
              <classpathDependencyExcludes>org.apache.tomcat*:*</classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>org.apache.tomcat.embed</groupId>
                  <artifactId>tomcat-embed-core</artifactId>
                  <version>${tomcat10.version}</version>
                </dependency>
              </additionalClasspathDependencies>
              <additionalClasspathElements>${project.build.directory}/apache-tomcat-${tomcat10.version}/lib/catalina-storeconfig.jar</additionalClasspathElements>
            </configuration>
          </execution>
          <execution>
            <id>tomcat11</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <reportNameSuffix>tomcat11</reportNameSuffix>
              <classpathDependencyExcludes>org.apache.tomcat*:*</classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>org.apache.tomcat.embed</groupId>
                  <artifactId>tomcat-embed-core</artifactId>
                  <version>${tomcat11.version}</version>
                </dependency>
              </additionalClasspathDependencies>
              <additionalClasspathElements>${project.build.directory}/apache-tomcat-${tomcat11.version}/lib/catalina-storeconfig.jar</additionalClasspathElements>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
