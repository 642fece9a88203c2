package org.woolyprovision.engine.expression;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** The lookups that we have, each written as its name in lower case, and the options that it takes. */
public enum LookupKind {
    CARTESIAN(""),
    CSVFILE("col keycol default delimiter file encoding"),
    DICT(""),
    ENV("default"),
    FILE("lstrip rstrip"),
    FILEGLOB(""),
    FIRST_FOUND("files paths skip"),
    FLATTENED(""),
    INDEXED_ITEMS(""),
    INI("type file section re encoding default case_sensitive allow_no_value allow_none interpolation"),
    INVENTORY_HOSTNAMES(""),
    ITEMS(""),
    LINES(""),
    LIST(""),
    NESTED(""),
    PIPE(""),
    RANDOM_CHOICE(""),
    SEQUENCE("start end count stride format"),
    SUBELEMENTS(""),
    TEMPLATE("template_vars trim_blocks variable_start_string variable_end_string comment_start_string"
            + " comment_end_string convert_data jinja2_native"),
    TOGETHER(""),
    VARNAMES(""),
    VARS("default");

    private static final Map<String, String> INSTEAD = Map.of(
            "config", "set a variable to the value",
            "password", "keep the password in a vault, or read its file with lookup('file', ...)",
            "unvault", "use lookup('file', ...), which decrypts",
            "url", "download it with get_url, and read it with slurp",
            "filetree", "use the find module with delegate_to: localhost",
            "dig", "use lookup('pipe', 'getent hosts NAME')");

    private final String options;

    LookupKind(String options) {
        this.options = options;
    }

    /** Throws an {@link InputException} for a lookup that we lack. */
    public static LookupKind named(String written) {
        String name = written.replaceFirst(
                "^(ansible\\.(builtin|legacy)\\.|community\\.general\\.(?=(cartesian|flattened)$))", "");
        List<String> names = Arrays.stream(values()).map(LookupKind::word).toList();
        if (names.contains(name)) {
            return values()[names.indexOf(name)];
        }
        Diagnostic refusal = Diagnostic.of("the lookup \"" + written + "\" is not supported");
        String instead = INSTEAD.get(name.substring(name.lastIndexOf('.') + 1));
        throw new InputException(
                instead != null
                        ? refusal.withRemedy(instead)
                        : refusal.suggesting(name, names, "the lookups are " + String.join(", ", names)));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Throws an {@link InputException} unless this lookup takes all of these options. */
    public void checkOptions(Collection<String> given) {
        List<String> known = options.isEmpty() ? List.of() : List.of(options.split(" "));
        for (String option : given) {
            if (!known.contains(option)) {
                throw new InputException(Diagnostic.of("unknown option \"" + option + "\" for lookup \"" + word() + '"')
                        .suggesting(
                                option,
                                known,
                                known.isEmpty()
                                        ? "it has no options of its own"
                                        : "it takes " + String.join(", ", known)));
            }
        }
    }
}
