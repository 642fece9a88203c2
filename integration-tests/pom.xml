<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.woolyprovision</groupId>
    <artifactId>wooly-provision</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>wooly-provision-integration-tests</artifactId>
  <description>The lab, its stand-ins, and the tests that need real sshd, systemd, Slurm and Docker.</description>

  <properties>
    <excludedLabGroups/>
    <!-- The labs' daemons wait for each other, so two cores have room for three. -->
    <forkCount>3</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-packaging</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-engine</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-slurm</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <excludedGroups>${excludedLabGroups}</excludedGroups>
          <!-- Both would pull an image, and the tests use no registry. -->
          <environmentVariables>
            <TESTCONTAINERS_RYUK_DISABLED>true</TESTCONTAINERS_RYUK_DISABLED>
            <TESTCONTAINERS_CHECKS_DISABLE>true</TESTCONTAINERS_CHECKS_DISABLE>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>usual-lab-tests</id>
      <activation>
        <property>
          <name>!thorough</name>
        </property>
      </activation>
      <properties>
        <excludedLabGroups>thorough</excludedLabGroups>
      </properties>
    </profile>
  </profiles>
</project>
