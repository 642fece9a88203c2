package org.woolyprovision.engine.module;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.TaskFailure;

/** A module with its finished arguments for one host. */
public final class BoundCall {
    private final ModuleSpec spec;
    private final Object arguments;
    private final SourceRange where;
    private final Binding binding;

    BoundCall(ModuleSpec spec, Object arguments, SourceRange where, Binding binding) {
        this.binding = binding;
        this.spec = spec;
        this.arguments = arguments;
        this.where = where;
    }

    /** Asks the module what it would change. Paths reach it with {@code ~} and {@code $NAME} filled in. */
    public Outcome plan(HostView host) {
        return ask(
                host,
                args -> module() instanceof ControlModule<Record> control
                        ? control.plan(args, binding.scope(), binding.searchPath())
                        : module().plan(args, host));
    }

    public boolean fetches() {
        return module() instanceof Fetching<?>;
    }

    /** Only for a call that {@link #fetches}. */
    public Function<HostView, Outcome> collect(HostView host, String forHost, Path playFolder) {
        return ask(host, args -> ((Fetching<Record>) module()).collect(args, host, forHost, playFolder));
    }

    /** Only for a call of a guard. */
    public Guard<Record> guard() {
        return (Guard<Record>) module();
    }

    /** For handing to {@link #guard}. */
    public Record arguments() {
        return (Record) arguments;
    }

    /** Only for a call of a guard: the call that guards its rollback. */
    public BoundCall reversed() {
        return new BoundCall(spec, guard().reversed(arguments()), where, binding);
    }

    public boolean repeats(boolean asHandler) {
        return module() instanceof Rereading<Record> module && module.repeats((Record) arguments, asHandler);
    }

    /** Only for a call that {@link #repeats}. */
    public BoundCall steered(Function<String, Optional<String>> variables) {
        return new BoundCall(
                spec, ((Rereading<Record>) module()).steered((Record) arguments, variables), where, binding);
    }

    /** Only for a call that {@link #repeats}. */
    public Outcome afterRollback(HostView host) {
        return ask(host, args -> ((Rereading<Record>) module()).afterRollback(args, host));
    }

    /** Only for a call that {@link #repeats}. */
    public Optional<String> objection(HostView host, Rereading.Prospect prospect) {
        return ask(host, args -> ((Rereading<Record>) module()).objection(args, host, prospect));
    }

    private <T> T ask(HostView host, Function<Record, T> question) {
        try {
            return question.apply((Record) HostPaths.replace(arguments, path -> expand(path, host)));
        } catch (InputException e) {
            throw ModuleCall.located(e, where);
        } catch (UncheckedIOException e) {
            throw new InputException(Diagnostic.of("cannot read a file on the control machine: " + e.getMessage())
                    .at(where)
                    .withRemedy("check that it is there and that you may read it"));
        }
    }

    private static HostPath expand(HostPath path, HostView host) {
        if (!Expansion.appliesTo(path.text())) {
            return path;
        }
        String text = Expansion.expand(path.text(), host);
        if (text.isEmpty()) {
            throw new TaskFailure(
                    "the path " + path + " is empty on this host. Set the variable, or write the path out.");
        }
        return new HostPath(text);
    }

    @SuppressWarnings("unchecked") // The arguments were built from this module's own record.
    private TaskModule<Record> module() {
        return (TaskModule<Record>) spec.module();
    }
}
