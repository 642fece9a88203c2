<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.woolyprovision</groupId>
    <artifactId>wooly-provision</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>wooly-provision-wooly</artifactId>
  <description>GPU checks, WoolyAI's client and server, and the sanity job.</description>

  <dependencies>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-slurm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-engine</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../templates</directory>
        <targetPath>org/woolyprovision/wooly/sanity</targetPath>
        <includes>
          <include>sanity-sums.py</include>
        </includes>
      </resource>
      <resource>
        <directory>../../playbooks/roles/wooly_common/defaults</directory>
        <targetPath>org/woolyprovision/wooly/variables/defaults</targetPath>
      </resource>
    </resources>
  </build>
</project>
