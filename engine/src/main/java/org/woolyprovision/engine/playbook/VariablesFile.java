package org.woolyprovision.engine.playbook;

import java.util.Map;
import org.woolyprovision.engine.expression.Scope;

/** An item of {@code vars_files} that has, or comes after, a template in its name. Safe to share between threads. */
@FunctionalInterface
public interface VariablesFile {
    /** The raw variables; none if there is no such file. */
    Map<String, Object> read(Scope scope);
}
