package org.woolyprovision.core.control;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.module.ControlModule;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.FreeForm;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.variables.Loaded;
import org.woolyprovision.engine.variables.Variables;
import org.woolyprovision.engine.yaml.Folders;
import org.woolyprovision.engine.yaml.VariableFiles;

@Named("include_vars")
@Doc("Reads variables from a file or a folder on the control machine, for the rest of the run.")
public final class IncludeVars implements ControlModule<IncludeVars.Args> {

    enum HashBehaviour {
        REPLACE,
        MERGE
    }

    record Args(
            @Doc("A YAML or JSON file, looked for in `vars` and then beside it.") @FreeForm
            Optional<String> file,

            @Doc("A folder, whose files are read in the order of their names. In a role it lies under `vars`.")
            Optional<String> dir,

            @Doc("A variable that is to hold them all.") Optional<String> name,

            @Doc("How many levels of `dir` are read; 0 is all.")
            Optional<Integer> depth,

            @Doc("A regular expression that a file's name must hold.")
            Optional<String> filesMatching,

            @Doc("Regular expressions for the ends of names to leave out.")
            Optional<List<String>> ignoreFiles,

            @Doc("The endings that files in `dir` may have: `yaml`, `yml` and `json` unless given.")
            Optional<List<String>> extensions,

            @Doc("Whether a file with another ending is left out, and no failure.")
            Optional<Boolean> ignoreUnknownExtensions,

            @Doc("Whether a mapping replaces the variable of its name, or is merged into it.") @Default("replace")
            HashBehaviour hashBehaviour) {
        Args {
            if (file.isPresent() == dir.isPresent()) {
                throw new IllegalArgumentException("give one of \"file\" and \"dir\"");
            }
            if (file.isPresent()
                    && Stream.of(depth, filesMatching, ignoreFiles, extensions, ignoreUnknownExtensions)
                            .anyMatch(Optional::isPresent)) {
                throw new IllegalArgumentException(
                        "the options that choose files go with \"dir\", and not with \"file\"");
            }
        }
    }

    @Override
    public Outcome plan(Args args, Scope variables, SearchPath files) {
        List<Path> sources;
        try {
            sources = args.file().isPresent()
                    ? List.of(file(args.file().get(), variables, files))
                    : new VariableFolder(args).files(variables, files);
        } catch (TaskFailure e) {
            String why = String.valueOf(e.getMessage());
            return Outcome.of(Result.OK
                    .with("message", why)
                    .with("ansible_facts", Map.of())
                    .with("ansible_included_var_files", List.of())
                    .failing(why));
        }
        Map<String, @Nullable Object> read = new LinkedHashMap<>();
        sources.forEach(source -> read.putAll(VariableFiles.read(source)));
        Map<String, @Nullable Object> raw = new LinkedHashMap<>();
        args.name()
                .filter(name -> !name.isEmpty())
                .ifPresentOrElse(name -> raw.put(name, read), () -> raw.putAll(read));
        if (args.hashBehaviour() == HashBehaviour.MERGE) {
            raw.replaceAll((name, value) ->
                    value instanceof Map && variables.has(name) ? merged(variables.get(name), value) : value);
        }
        Map<String, @Nullable Object> loaded = new LinkedHashMap<>();
        raw.forEach((name, value) -> loaded.put(name, new Loaded(value)));
        return Outcome.of(Result.OK
                .with("ansible_facts", Loaded.evaluated(raw, variables))
                .with(
                        "ansible_included_var_files",
                        sources.stream().map(Path::toString).toList())
                .setting(loaded));
    }

    private static Path file(String written, Scope variables, SearchPath files) {
        String name = written.replaceFirst("\n+$", "");
        return files.folders().stream()
                .flatMap(folder -> Stream.of(folder.resolve("vars"), folder))
                .map(folder -> Folders.resolve(folder, name).normalize())
                .filter(Files::isRegularFile)
                .findFirst()
                .or(() -> variables.lookups().file("vars", name).filter(Files::isRegularFile))
                .orElseThrow(() -> new TaskFailure("cannot find the file of variables \"" + name
                        + "\" on the control machine. Put it in the vars folder of the role or the playbook."));
    }

    private static @Nullable Object merged(@Nullable Object old, @Nullable Object given) {
        if (!(old instanceof Map<?, ?> below) || !(given instanceof Map<?, ?> above)) {
            return given;
        }
        Map<Object, @Nullable Object> both = new LinkedHashMap<>(below);
        above.forEach((key, value) -> both.put(key, merged(below.get(key), value)));
        return both;
    }

    @Override
    public boolean maySet(String variable, Set<String> argumentNames) {
        return Variables.isOrdinary(variable);
    }
}
