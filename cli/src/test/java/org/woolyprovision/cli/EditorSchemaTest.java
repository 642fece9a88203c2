package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class EditorSchemaTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static Schema schema;

    @BeforeAll
    static void read() throws IOException {
        schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(JSON.readTree(
                        new SiteFolder(Path.of("")).run("doc", "--schema").out()));
    }

    private static List<?> faultsOf(String yaml) {
        Object value = new Yaml().load(yaml);
        return schema.validate(JSON.valueToTree(value));
    }

    @Test
    void theBundledPlaybooksAndTasksFit() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("../playbooks"))) {
            assertThat(files.filter(file -> file.toString().matches(".*/(playbooks|tasks|handlers)/[^/]*\\.yml")))
                    .hasSizeGreaterThan(20)
                    .allSatisfy(file -> assertThat(faultsOf(Files.readString(file)))
                            .as("%s", file)
                            .isEmpty());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{copy: {dest: a, onwer: root}}]",
                "[{cpoy: {dest: a}}]",
                "[{file: {path: a, state: folder}}]",
                "[{hosts: all, task: []}]",
                "[{hosts: all, tasks: [{block: [{ping: {}, wen: x}]}]}]",
                "[{ping: {}, loop: [1], loop_control: {var: x}}]"
            })
    void aMisspeltNameDoesNot(String yaml) {
        assertThat(faultsOf(yaml)).isNotEmpty();
    }
}
