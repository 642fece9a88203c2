package org.woolyprovision.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Running;

/** The engine's unit tests hold our evaluator to the tables of expressions. This holds the tables to real Ansible. */
@NeedsLab
class ExpressionTablesIT {
    private static final Path TABLES =
            Lab.CHECKOUT.resolve("engine/src/test/resources/org/woolyprovision/engine/expression");

    @Test
    void ansibleGivesWhatEveryTableSays(@TempDir Path home) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-B", "oracle.py", "ansible"));
        long cases = 0;
        try (DirectoryStream<Path> tables = Files.newDirectoryStream(TABLES, "{jinja,ansible}-*.txt")) {
            for (Path table : tables) {
                arguments.add(table.toString());
                cases += Files.readAllLines(table).stream()
                        .filter(line -> line.contains(" ==> ") && !line.startsWith("# "))
                        .count();
            }
        }

        String report = Running.finish(Ansible.command(TABLES, home, "python", arguments))
                .expectExit(0)
                .stdout();

        assertThat(report).isEqualTo(cases + " cases checked\n");
        assertThat(cases).isGreaterThanOrEqualTo(500);
    }
}
