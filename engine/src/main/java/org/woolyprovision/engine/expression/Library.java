package org.woolyprovision.engine.expression;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** The builtins of one kind, by name, and the names from Jinja and Ansible that we know of and lack. */
final class Library {
    static final Library FILTERS = new Library(
            "filter",
            """
            attr b32encode combinations comment commonpath e escape expanduser expandvars fileglob filesizeformat
            forceescape from_yaml from_yaml_all human_readable human_to_bytes log normpath password_hash permutations
            pow pprint random realpath rekey_on_member relpath root safe shuffle slice strftime striptags subelements
            to_datetime to_nice_yaml to_uuid to_yaml tojson truncate unvault urldecode urlencode urlize urlsplit vault
            win_basename win_dirname win_splitdrive wordcount wordwrap xmlattr json_query ipaddr""",
            GeneralFilters::addTo,
            NumberFilters::addTo,
            TextFilters::addTo,
            RegexFilters::addTo,
            EncodingFilters::addTo,
            ListFilters::addTo,
            OrderFilters::addTo,
            SelectionFilters::addTo,
            MappingFilters::addTo);
    static final Library TESTS = new Library("test", """
            abs callable directory escaped exists file filter finished is_abs is_dir is_file is_link is_mount
            is_same_file isnan link link_exists mount nan same_file started test timedout uri url urn vault_encrypted
            vaulted_file""", BuiltinTests::addTo);
    static final Library METHODS = new Library("method", """
            casefold changed clear decode encode expandtabs format_map fromkeys insert isdecimal isidentifier isnumeric
            istitle popitem remove reverse rindex setdefault sort swapcase title translate""", StringMethods::addTo, ContainerMethods::addTo);
    static final Library FUNCTIONS = new Library("function", "cycler joiner lipsum now", Functions::addTo);

    private final String kind;
    private final Set<String> lacking;
    private final Map<String, Builtin> builtins = new TreeMap<>();

    private Library(String kind, String lacking, Part... parts) {
        this.kind = kind;
        this.lacking = Set.of(lacking.split("\\s+"));
        for (Part part : parts) {
            part.addTo(this);
        }
    }

    private interface Part {
        void addTo(Library library);
    }

    /** Adds a builtin under each of {@code names}, which are separated by blanks. See {@link Signature#parse}. */
    void add(String names, String signature, Builtin.Body body) {
        put(names, signature, false, body);
    }

    void addTakingUndefined(String names, String signature, Builtin.Body body) {
        put(names, signature, true, body);
    }

    private void put(String names, String signature, boolean takesUndefined, Builtin.Body body) {
        for (String name : names.split(" ")) {
            builtins.put(
                    name,
                    new Builtin(name, kind + " \"" + name + "\"", Signature.parse(signature), takesUndefined, body));
        }
    }

    Set<String> names() {
        return Collections.unmodifiableSet(builtins.keySet());
    }

    Builtin get(String written) {
        String name = written.replaceFirst("^ansible\\.(builtin|legacy)\\.", "");
        Builtin builtin = builtins.get(name);
        if (builtin != null) {
            return builtin;
        }
        String remedy = "docs/expressions.md lists the " + kind + "s that you can use";
        if (lacking.contains(name) || name.contains(".")) {
            throw new InputException("the " + kind + " \"" + written + "\" is not supported", remedy);
        }
        throw new InputException(
                Diagnostic.of("unknown " + kind + " \"" + written + "\"").suggesting(name, names(), remedy));
    }
}
