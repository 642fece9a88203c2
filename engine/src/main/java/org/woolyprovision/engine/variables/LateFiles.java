package org.woolyprovision.engine.variables;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.VariablesFile;

/** The {@code vars_files} of a play whose names differ by host. They are read when a scope first looks that far down. */
final class LateFiles {
    private final Play play;
    private final Function<Map<String, @Nullable Object>, Scope> scopeWith;
    private final boolean hasFacts;
    private final Map<String, @Nullable Object> found = new HashMap<>();
    private Optional<Undecided> undecided = Optional.empty();
    private boolean read;

    private LateFiles(Play play, Function<Map<String, @Nullable Object>, Scope> scopeWith, boolean hasFacts) {
        this.play = play;
        this.scopeWith = scopeWith;
        this.hasFacts = hasFacts;
    }

    /** {@code scopeWith} gives what a name may use, from the raw variables of the files before it. */
    static Map<String, @Nullable Object> of(
            Play play, Function<Map<String, @Nullable Object>, Scope> scopeWith, boolean hasFacts) {
        if (play.variableFiles().isEmpty()) {
            return Map.of();
        }
        LateFiles files = new LateFiles(play, scopeWith, hasFacts);
        return new LazyMap(
                () -> files.all().keySet(),
                name -> files.all().containsKey(name) || files.doubt(name).isPresent(),
                name -> files.doubt(name).isPresent()
                        ? files.doubt(name).get()
                        : files.all().get(name));
    }

    private Optional<Undecided> doubt(String name) {
        return undecided.filter(why -> Variables.isOrdinary(name));
    }

    private Map<String, @Nullable Object> all() {
        if (!read) {
            found.clear();
            play.variableFiles().forEach(this::read);
            read = true;
        }
        return found;
    }

    private void read(VariablesFile file) {
        try {
            found.putAll(file.read(scopeWith.apply(new HashMap<>(found))));
        } catch (UnknownValueException e) {
            undecided = Optional.of(new Undecided("it may be set by a file in vars_files: " + e.getMessage()));
        } catch (UndefinedException e) {
            // As in Ansible, a name may wait for facts. The new exception is one that "default" does not catch.
            if (hasFacts && undecided.isEmpty()) {
                throw new InputException(e.diagnostics());
            }
        }
    }
}
