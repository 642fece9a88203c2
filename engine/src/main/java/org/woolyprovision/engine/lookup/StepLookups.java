package org.woolyprovision.engine.lookup;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.shell.Request;

/**
 * The lookups as one step sees them.
 *
 * @param hosts those that a pattern matches
 * @param playFolder where commands start
 * @param folders where a relative name is looked for, in order
 */
public record StepLookups(LookupRun machine, Function<String, List<String>> hosts, Path playFolder, List<Path> folders)
        implements Lookups {
    @Override
    public List<@Nullable Object> find(Request request, Scope scope) {
        LookupArguments question = new LookupArguments(request.kind(), request.terms(), request.options());
        LocalFiles files = new LocalFiles(machine, folders.isEmpty() ? List.of(playFolder) : folders);
        LocalCommands commands = new LocalCommands(machine, playFolder);
        List<?> found = switch (request.kind()) {
            case CARTESIAN, NESTED -> ListLookups.nested(question);
            case CSVFILE -> CsvLookup.find(question, files);
            case DICT -> ListLookups.entries(question);
            case ENV -> NameLookups.environment(question);
            case FILE -> FileLookups.contents(question, files);
            case FILEGLOB -> FileLookups.matching(question, files);
            case FIRST_FOUND -> FirstFound.find(question, request.loopOf(), files);
            case FLATTENED -> ListLookups.flattened(request.terms());
            case INDEXED_ITEMS -> ListLookups.indexed(request.terms());
            case INI -> IniLookup.find(question, files);
            case INVENTORY_HOSTNAMES -> hostNames(request.terms());
            case ITEMS -> ListLookups.spread(request.terms());
            case LINES ->
                question.texts().stream()
                        .flatMap(command -> commands.output(command).lines())
                        .toList();
            case LIST -> request.terms();
            case PIPE ->
                question.texts().stream()
                        .map(command -> commands.output(command).stripTrailing())
                        .toList();
            case RANDOM_CHOICE -> anyOf(request.terms());
            case SEQUENCE -> SequenceLookup.find(question);
            case SUBELEMENTS -> Subelements.find(question);
            case TEMPLATE -> FileLookups.rendered(question, files, scope);
            case TOGETHER -> ListLookups.together(question);
            case VARNAMES -> NameLookups.variableNames(question, scope);
            case VARS -> NameLookups.variables(question, scope);
        };
        return new ArrayList<>(found);
    }

    @Override
    public void warn(String warning) {
        if (!Foresight.isOn()) {
            machine.warn(warning);
        }
    }

    @Override
    public Optional<Path> file(String subfolder, String name) {
        LocalFiles files = new LocalFiles(machine, folders.isEmpty() ? List.of(playFolder) : folders);
        return files.first(files.candidates(subfolder, name));
    }

    private List<String> hostNames(List<@Nullable Object> patterns) {
        List<String> terms =
                ListLookups.flattened(patterns).stream().map(Values::text).toList();
        return terms.isEmpty() ? List.of() : hosts.apply(String.join(",", terms));
    }

    private List<@Nullable Object> anyOf(List<@Nullable Object> terms) {
        if (terms.size() < 2) {
            return terms;
        }
        if (machine.predicts()) {
            throw new UnknownValueException("it needs a random choice");
        }
        int chosen = ThreadLocalRandom.current().nextInt(terms.size());
        return terms.subList(chosen, chosen + 1);
    }
}
