package org.woolyprovision.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.ModuleDocument;
import org.woolyprovision.cli.manual.EditorSchema;
import org.woolyprovision.cli.manual.ModulePage;
import org.woolyprovision.cli.manual.ModuleText;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.ModuleSpec;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "doc",
        description = "List the modules, or show one module's arguments.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class DocCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "MODULE", description = "The module to show.")
    private @Nullable String name;

    @Option(names = "--markdown", order = 1, description = "Write the reference page, docs/modules.md.")
    private boolean markdown;

    @Option(names = "--schema", order = 2, description = "Write a JSON Schema of playbooks, for editors.")
    private boolean schema;

    @Override
    public int perform(Invocation invocation) {
        if (markdown && invocation.json()) {
            throw new InputException("--markdown and --format json exclude each other", "leave out one");
        }
        ModuleRegistry registry =
                invocation.settings(invocation.folder(), Optional.empty()).modules();
        if (schema) {
            if (markdown || name != null) {
                throw new InputException("--schema describes the whole language", "give it alone");
            }
            Map<String, Object> described = EditorSchema.of(registry.all());
            invocation.show(Json.writeIndented(described).lines().map(Line::of).toList());
            return invocation.end(Ending.OK, Map.of("schema", described));
        }
        List<ModuleSpec> modules = name == null ? registry.all() : List.of(find(registry, name));
        if (markdown) {
            invocation.show(ModulePage.of(modules));
        } else {
            invocation.show(name == null ? ModuleText.list(modules) : ModuleText.of(modules.get(0)));
        }
        return invocation.end(
                Ending.OK,
                Map.of("modules", modules.stream().map(ModuleDocument::of).toList()));
    }

    private static ModuleSpec find(ModuleRegistry registry, String name) {
        return registry.find(name)
                .orElseThrow(() -> new InputException(Diagnostic.of("unknown module \"" + name + "\"")
                        .suggesting(
                                name.substring(name.lastIndexOf('.') + 1),
                                registry.names(),
                                Program.NAME + " doc lists them all")));
    }
}
