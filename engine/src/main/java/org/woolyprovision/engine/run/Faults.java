package org.woolyprovision.engine.run;

import java.util.Arrays;
import java.util.Optional;
import org.woolyprovision.engine.module.ModuleRegistry;

/** Words an exception that nobody meant to throw, and says whose code it came from. */
final class Faults {
    private Faults() {}

    static String describe(Throwable fault) {
        if (fault instanceof OutOfMemoryError) {
            return "there is too little memory for what this task read or made; have it handle less, use fewer --forks, or raise -Xmx in WOOLY_PROVISION_JAVA_OPTIONS";
        }
        Optional<StackTraceElement> frame = Arrays.stream(fault.getStackTrace())
                .filter(each -> isASites(each) || each.getClassName().startsWith("org.woolyprovision."))
                .findFirst();
        String what = fault + " in " + frame.map(StackTraceElement::toString).orElse("an unknown place");
        if (frame.filter(Faults::isASites).isPresent()) {
            return "a module of this site's own failed: " + what
                    + (fault instanceof LinkageError
                            ? ". List its libraries in module_jars; if it needs more of Java than the packages have, run the jar."
                            : "");
        }
        return "internal error; please report it: " + what;
    }

    private static boolean isASites(StackTraceElement frame) {
        return ModuleRegistry.SITE_LOADER.equals(frame.getClassLoaderName());
    }
}
