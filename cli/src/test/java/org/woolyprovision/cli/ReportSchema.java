package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The shipped schema of a JSON report. */
final class ReportSchema {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private ReportSchema() {}

    static JsonNode shipped() throws IOException {
        return MAPPER.readTree(Path.of("../docs/drift-report.schema.json").toFile());
    }

    /** Fails unless the report fits. It is stricter than the schema, so that no field goes undescribed. */
    static JsonNode read(Path report) throws IOException {
        JsonNode strict = shipped();
        close(strict);
        JsonNode document = MAPPER.readTree(Files.readString(report));
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(strict)
                        .validate(
                                document,
                                context -> context.executionConfig(config -> config.formatAssertionsEnabled(true))))
                .isEmpty();
        return document;
    }

    private static void close(JsonNode schema) {
        schema.forEach(ReportSchema::close);
        if (schema instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        }
    }
}
