package org.woolyprovision.engine.module;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** One module, as the loader and the manual see it. Its arguments are looked at on first use. */
public final class ModuleSpec {
    private static final ClassValue<Boolean> SETS_VARIABLES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return Arrays.stream(type.getMethods())
                    .anyMatch(method ->
                            method.getName().equals("maySet") && method.getDeclaringClass() != TaskModule.class);
        }
    };

    private final TaskModule<?> module;
    private final List<String> names;
    private @Nullable RecordShape shape;

    ModuleSpec(TaskModule<?> module) {
        Named named = module.getClass().getAnnotation(Named.class);
        if (named == null) {
            throw new IllegalStateException(module.getClass().getName() + " lacks @Named");
        }
        this.module = module;
        this.names = List.of(named.value());
    }

    public String name() {
        return names.get(0);
    }

    /** Its name, then any other names for it. */
    public List<String> names() {
        return names;
    }

    public String doc() {
        Doc doc = module.getClass().getAnnotation(Doc.class);
        return doc == null ? "" : doc.value();
    }

    public List<ArgumentDescription> arguments() {
        return shape().parameters().stream().map(Parameter::description).toList();
    }

    /** Every argument's name and aliases. */
    public Set<String> argumentNames() {
        return shape().names();
    }

    /** The argument that takes the text written straight after the module's name. */
    public Optional<String> freeForm() {
        return shape().parameters().stream()
                .filter(Parameter::isFreeForm)
                .map(Parameter::name)
                .findFirst();
    }

    /** Whether it takes arguments of any name, as {@code set_fact} does. */
    public boolean takesOtherArguments() {
        return shape().parameters().stream().anyMatch(Parameter::takesOthers);
    }

    /**
     * Checks all that can be checked without a host's variables.
     *
     * @param where the module's name in the task
     * @throws InputException with every unknown, missing and ill-typed argument
     */
    public ModuleCall call(Map<String, Argument> arguments, SourceRange where) {
        return new ArgumentCheck(this, where).call(arguments);
    }

    /** As {@link #call(Map, SourceRange)}, for layers of arguments, lowest first. */
    public ModuleCall call(List<ArgumentLayer> layers, SourceRange where) {
        return new LayeredArguments(this, List.copyOf(layers), where).call();
    }

    /** Most modules leave {@link TaskModule#maySet} as it is. */
    boolean maySetVariables() {
        return SETS_VARIABLES.get(module.getClass());
    }

    TaskModule<?> module() {
        return module;
    }

    synchronized RecordShape shape() {
        if (shape == null) {
            shape = new RecordShape(Arrays.stream(module.getClass().getMethods())
                    .filter(method -> isGuard()
                            ? method.getName().equals("reversed")
                            : (method.getName().equals("plan") && method.getParameterCount() >= 2)
                                    || method.getName().equals("collect"))
                    .flatMap(method -> Arrays.stream(method.getParameterTypes()).limit(1))
                    .filter(Class::isRecord)
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException(name() + " has no record of arguments")));
        }
        return shape;
    }

    public boolean isGuard() {
        return module() instanceof Guard<?>;
    }
}
