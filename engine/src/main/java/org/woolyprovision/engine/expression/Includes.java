package org.woolyprovision.engine.expression;

import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;

/** Finds the templates that {@code include}, {@code import} and {@code extends} name. */
public interface Includes {
    /** For a template that is not a file, and so has no folders to look in. */
    Includes NONE = (name, syntax) -> {
        throw new InputException(
                "only a template file can use another one",
                "move this text into a file, and render that with the template module or lookup");
    };

    /** The template, as {@link Template#parseIncluded} gives it; empty if there is none of this name. */
    Optional<Template> find(String name, Syntax syntax);
}
