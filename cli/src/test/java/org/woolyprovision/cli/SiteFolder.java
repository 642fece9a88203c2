package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.engine.expression.Json;

/** A temporary site whose hosts are all this machine, and the program run on it in this process. */
final class SiteFolder {
    record Ran(int exit, String out, String err) {
        /** Fails unless standard output is exactly one document. {@code path} has keys and indexes, with dots. */
        Object json(String path) {
            Object value = Json.read(out);
            for (String step : path.split("\\.")) {
                value = value instanceof List<?> list
                        ? list.get(Integer.parseInt(step))
                        : ((Map<?, ?>) value).get(step);
            }
            return value instanceof Number number && number.doubleValue() == number.intValue()
                    ? (Object) number.intValue()
                    : value;
        }

        String lastLine() {
            return out.lines().reduce("", (earlier, later) -> later);
        }

        String all() {
            return out + err;
        }
    }

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private String input = "";

    SiteFolder(Path folder) {
        this.folder = folder;
        environment.put("HOME", folder.resolve("home").toString());
    }

    /** Three hosts, each with a folder of its own that its variable {@code home} names. */
    SiteFolder withHosts() throws IOException {
        for (String host : List.of("gpu01", "gpu02", "gpu03")) {
            Files.createDirectories(folder.resolve(host));
        }
        write("inventory/hosts", "[nodes]\ngpu[01:03]\n");
        return write("inventory/group_vars/all.yml", """
                ansible_connection: local
                home: "HERE/{{ inventory_hostname }}"
                provision_state_dir: "HERE/state/{{ inventory_hostname }}"
                """);
    }

    /** {@code HERE} in the text stands for the site's folder. */
    SiteFolder write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text.replace("HERE", folder.toString()));
        return this;
    }

    /** Writes site.yml, whose first task is on line 5. */
    SiteFolder tasks(String tasks) throws IOException {
        return write("site.yml", "- name: Test\n  hosts: all\n  gather_facts: false\n  tasks:\n" + tasks.indent(4));
    }

    SiteFolder exporting(String name, String value) {
        environment.put(name, value);
        return this;
    }

    SiteFolder typing(String text) {
        input = text;
        return this;
    }

    Ran run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        return run(out, out::toByteArray, arguments);
    }

    Ran run(OutputStream out, Supplier<byte[]> written, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new Output(out, false),
                new Output(err, false),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                false,
                Optional.empty());
        int exit = Program.run(List.of(arguments), console, folder, environment);
        Ran ran = new Ran(exit, new String(written.get(), UTF_8), err.toString(UTF_8));
        assertThat(ran.all()).doesNotContain("\tat ", "internal error (", "\033");
        return ran;
    }
}
