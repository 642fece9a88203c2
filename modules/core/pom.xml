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

  <artifactId>wooly-provision-core</artifactId>
  <description>Modules with Ansible's names and meaning: files, services, commands.</description>

  <dependencies>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.woolyprovision</groupId>
      <artifactId>wooly-provision-engine</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
