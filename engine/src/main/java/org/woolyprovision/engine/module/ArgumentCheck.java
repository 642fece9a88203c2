package org.woolyprovision.engine.module;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.diagnostic.Spelling;

/** Finds what is wrong with one task's arguments at load. */
final class ArgumentCheck {
    private final ModuleSpec spec;
    private final SourceRange where;
    private final Diagnostics problems = new Diagnostics();
    private final Map<Parameter, Argument> given = new HashMap<>();
    private final Map<String, Argument> others = new LinkedHashMap<>();
    private final Set<String> misspelt = new HashSet<>();

    ArgumentCheck(ModuleSpec spec, SourceRange where) {
        this.spec = spec;
        this.where = where;
    }

    ModuleCall call(Map<String, Argument> arguments) {
        take(arguments);
        for (Parameter parameter : spec.shape().parameters()) {
            if (parameter.description().required()
                    && !given.containsKey(parameter)
                    && !misspelt.contains(parameter.name())) {
                problems.add(explained(Diagnostic.of(about("missing argument", parameter.name())), parameter)
                        .at(where));
            }
        }
        problems.throwIfAny();
        ModuleCall call = new ModuleCall(spec, given, others, arguments.keySet(), where, Optional.empty());
        call.checkTogether();
        return call;
    }

    /** For some of a task's arguments, where a template gives the others. */
    ModuleCall partly(Map<String, Argument> arguments) {
        take(arguments);
        problems.throwIfAny();
        return new ModuleCall(spec, given, others, arguments.keySet(), where, Optional.empty());
    }

    private void take(Map<String, Argument> arguments) {
        arguments.forEach((name, argument) -> spec.shape()
                .parameter(name)
                .ifPresentOrElse(parameter -> known(parameter, argument), () -> other(name, argument)));
    }

    private void known(Parameter parameter, Argument argument) {
        if (given.put(parameter, argument) != null) {
            problems.add(Diagnostic.of(about("second name for argument", parameter.name()))
                    .at(argument.name())
                    .withRemedy("give it once"));
            return;
        }
        problems.attempt(() -> prepared(parameter, argument)).ifPresent(ready -> given.put(parameter, ready));
    }

    private Argument prepared(Parameter parameter, Argument argument) {
        Object raw = argument.raw() == null ? null : parameter.type().prepare(argument.raw(), argument.value());
        Argument ready = new Argument(raw, argument.name(), argument.value());
        try {
            parameter.convert(raw, Binding.AHEAD);
            return ready;
        } catch (Binding.NotYet e) {
            return ready;
        } catch (IllegalArgumentException e) {
            throw refusal(spec, parameter, e, argument.value());
        } catch (InputException e) {
            throw ModuleCall.located(e, argument.value());
        }
    }

    private void other(String name, Argument argument) {
        if (spec.takesOtherArguments() && spec.module().takesOther(name)) {
            others.put(name, argument);
            return;
        }
        Spelling.nearest(name, spec.argumentNames())
                .flatMap(spec.shape()::parameter)
                .ifPresent(meant -> misspelt.add(meant.name()));
        String listing = spec.shape().listing();
        problems.add(Diagnostic.of(about("unknown argument", name))
                .at(argument.name())
                .suggesting(
                        name,
                        spec.argumentNames(),
                        listing.isEmpty() ? "it takes no arguments" : "the supported arguments are " + listing));
    }

    private String about(String problem, String argument) {
        return about(spec, problem, argument);
    }

    private static String about(ModuleSpec spec, String problem, String argument) {
        return problem + " \"" + argument + "\" for module \"" + spec.name() + '"';
    }

    static InputException refusal(
            ModuleSpec spec, Parameter parameter, IllegalArgumentException reason, SourceRange where) {
        String summary = about(spec, "bad argument", parameter.name()) + ": " + reason.getMessage();
        return new InputException(explained(Diagnostic.of(summary), parameter).at(where));
    }

    private static Diagnostic explained(Diagnostic problem, Parameter parameter) {
        String doc = parameter.description().doc();
        return doc.isEmpty() ? problem : problem.withRemedy(parameter.name() + ": " + doc);
    }
}
