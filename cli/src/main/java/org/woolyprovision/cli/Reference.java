package org.woolyprovision.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.woolyprovision.cli.manual.CommandPages;
import org.woolyprovision.cli.manual.ModulePage;
import org.woolyprovision.cli.manual.RulesPage;
import org.woolyprovision.cli.manual.VariablesPage;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.wooly.doctor.Doctor;
import picocli.CommandLine;

/** Writes the files that are generated from the code: the manual's reference pages, and what a package has in share/. */
final class Reference {
    private Reference() {}

    /** The arguments are {@code docs} or {@code share}, and the folder to write in. */
    public static void main(String[] arguments) throws IOException {
        for (Map.Entry<String, String> file : (arguments[0].equals("docs") ? docs() : share()).entrySet()) {
            Path path = Path.of(arguments[1], file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue());
        }
    }

    static Map<String, String> docs() throws IOException {
        return Map.of(
                "flags.md", CommandPages.of(parser()).markdown(),
                "variables.md", text(VariablesPage.of(Files.readString(Bundled.defaultsFile()))),
                "modules.md", text(ModulePage.of(ModuleRegistry.load().all())),
                "doctor-rules.md", text(RulesPage.of(Doctor.rules())));
    }

    static Map<String, String> share() {
        CommandPages pages = CommandPages.of(parser());
        Map<String, String> files = new HashMap<>();
        pages.manPages(Build.current().version()).forEach((name, page) -> files.put("man/man1/" + name, page));
        files.put("bash-completion/completions/" + Program.NAME, pages.bashCompletion());
        files.put("zsh/site-functions/_" + Program.NAME, pages.zshCompletion());
        return files;
    }

    private static CommandLine parser() {
        return Commands.parser(new RootOptions(), List.of());
    }

    private static String text(List<Line> lines) {
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }
}
