package org.woolyprovision.engine.module;

import java.util.Map;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;

/** One of the places that a task's arguments come from: {@code module_defaults}, {@code args}, or the task itself. */
public sealed interface ArgumentLayer {
    /** Arguments that are written by name. */
    record Written(Map<String, Argument> arguments) implements ArgumentLayer {}

    /** A template that gives a mapping of arguments. */
    record Whole(Template template, SourceRange where) implements ArgumentLayer {}
}
