package org.woolyprovision.engine.module;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.lookup.Foresight;
import org.woolyprovision.engine.plan.HostPath;

/** A module with one task's arguments, whose templates are still to be filled in. Safe to share between threads. */
public final class ModuleCall {
    private final ModuleSpec spec;
    private final Map<Parameter, Argument> given;
    private final Map<String, Argument> others;
    private final Set<String> writtenNames;
    private final SourceRange where;
    private final List<Parameter> pathParameters;
    /** Present where a template gives arguments, so that they are put together anew for each host. */
    private final Optional<LayeredArguments> layers;

    ModuleCall(
            ModuleSpec spec,
            Map<Parameter, Argument> given,
            Map<String, Argument> others,
            Set<String> writtenNames,
            SourceRange where,
            Optional<LayeredArguments> layers) {
        this.layers = layers;
        this.spec = spec;
        this.given = Map.copyOf(given);
        this.others = new LinkedHashMap<>(others);
        this.writtenNames = Set.copyOf(writtenNames);
        this.where = where;
        this.pathParameters =
                spec.shape().parameters().stream().filter(Parameter::holdsPaths).toList();
    }

    ModuleCall varying(LayeredArguments from) {
        return new ModuleCall(spec, given, others, writtenNames, where, Optional.of(from));
    }

    public String module() {
        return spec.name();
    }

    /**
     * Fills in the arguments for one host.
     *
     * @throws InputException placed at the argument that is wrong
     * @throws UnknownValueException if one is only decided at apply
     */
    public BoundCall bind(Scope scope, SearchPath searchPath) {
        if (layers.isPresent()) {
            return layers.get().settle(scope).bind(scope, searchPath);
        }
        Binding binding = new Binding(scope, searchPath, true, name -> given(name, scope));
        return new BoundCall(spec, arguments(binding), where, binding);
    }

    private Optional<Object> given(String name, Scope scope) {
        return given.entrySet().stream()
                .filter(entry -> entry.getKey().name().equals(name))
                .findFirst()
                .map(entry -> Values.resolve(entry.getValue().raw(), scope))
                .filter(value -> value != Values.OMIT);
    }

    public boolean mayRepeat() {
        return spec.module() instanceof Rereading<?>;
    }

    /** The arguments with their templates filled in, for {@link ModuleRegistry#recall}. */
    public String toJson(Scope scope) {
        if (layers.isPresent()) {
            return layers.get().settle(scope).toJson(scope);
        }
        Map<String, @Nullable Object> values = new TreeMap<>();
        given.forEach((parameter, argument) -> values.put(parameter.name(), Values.resolve(argument.raw(), scope)));
        others.forEach((name, argument) -> values.put(name, Values.resolve(argument.raw(), scope)));
        values.values().removeIf(Values.OMIT::equals);
        return Json.write(values);
    }

    /** The paths among the arguments that can be worked out now, for reading ahead. */
    public List<HostPath> knownPaths(Scope scope) {
        if (layers.isPresent()) {
            try {
                return Foresight.during(() -> layers.get().settle(scope)).knownPaths(scope);
            } catch (InputException | UnknownValueException e) {
                // Then the arguments that are written by name are all there is to go by.
            }
        }
        return Foresight.during(() -> pathParameters.stream()
                .flatMap(parameter -> knownPaths(parameter, scope).stream())
                .filter(path -> !Expansion.appliesTo(path.text()))
                .distinct()
                .toList());
    }

    private List<HostPath> knownPaths(Parameter parameter, Scope scope) {
        try {
            Argument argument = given.get(parameter);
            Object value = argument == null ? null : Values.resolve(argument.raw(), scope);
            return HostPaths.in(parameter.convert(Values.OMIT.equals(value) ? null : value, Binding.AHEAD));
        } catch (RuntimeException e) {
            // If the task runs and the fault is still there, bind reports it.
            return List.of();
        }
    }

    /** Whether this call may set {@code variable}; for when it cannot be planned yet. */
    public boolean maySet(String variable) {
        return spec.module().maySet(variable, writtenNames) || (layers.isPresent() && spec.takesOtherArguments());
    }

    /** If not, {@link #maySet} is false of every name. */
    public boolean maySetAny() {
        return spec.maySetVariables() || (layers.isPresent() && spec.takesOtherArguments());
    }

    /** Applies the module's rules about combinations, if no argument waits for a host's variables. */
    void checkTogether() {
        try {
            arguments(Binding.AHEAD);
        } catch (Binding.NotYet e) {
            // Then bind applies them.
        }
    }

    private Object arguments(Binding binding) {
        try {
            return spec.shape().construct(parameter -> value(parameter, binding));
        } catch (IllegalArgumentException e) {
            throw new InputException(Diagnostic.of("bad arguments for module \"" + module() + "\": " + e.getMessage())
                    .at(where));
        } catch (InputException e) {
            throw located(e, where);
        }
    }

    private Object value(Parameter parameter, Binding binding) {
        Argument argument = given.get(parameter);
        SourceRange place = argument == null ? where : argument.value();
        try {
            if (parameter.takesOthers()) {
                return parameter.convert(otherValues(binding), binding);
            }
            Object value = argument == null ? null : resolve(argument, binding);
            return parameter.convert(Values.OMIT.equals(value) ? null : value, binding);
        } catch (IllegalArgumentException e) {
            throw ArgumentCheck.refusal(spec, parameter, e, place);
        } catch (InputException e) {
            throw located(e, place);
        }
    }

    private Map<String, @Nullable Object> otherValues(Binding binding) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        others.forEach((name, argument) -> values.put(otherName(name, argument, binding), resolve(argument, binding)));
        values.values().removeIf(Values.OMIT::equals);
        return values;
    }

    /** Such names may be templates, as in {@code set_fact}.  */
    private static String otherName(String name, Argument argument, Binding binding) {
        if (!Template.hasMarkup(name)) {
            return name;
        }
        Object template = binding.settled(Template.parse(name, argument.name()));
        return Values.text(Values.resolve(template, binding.scope()));
    }

    private static @Nullable Object resolve(Argument argument, Binding binding) {
        return binding.complete() ? Values.resolve(argument.raw(), binding.scope()) : argument.raw();
    }

    /** The same kind of exception, with a place for each problem that has none. */
    static InputException located(InputException exception, SourceRange place) {
        List<Diagnostic> placed = exception.diagnostics().stream()
                .map(diagnostic -> diagnostic.orAt(place))
                .toList();
        if (placed.equals(exception.diagnostics())) {
            return exception;
        }
        if (exception instanceof MissingSourceException missing) {
            return new MissingSourceException(placed.get(0), missing.tried());
        }
        return exception instanceof UndefinedException
                ? new UndefinedException(placed.get(0))
                : new InputException(placed);
    }
}
