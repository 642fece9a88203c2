package org.woolyprovision.engine.expression;

import java.util.Map;
import java.util.Optional;

/** The names from Jinja, Ansible and well-known collections that we know of and lack, with the nearest that we have. */
final class Lacking {
    private static final Map<String, String> NEAREST = Map.ofEntries(
            Map.entry("filter (json_query|jq)", "pick the data with selectattr, map(attribute=...) and flatten"),
            Map.entry(
                    "filter (ip(addr|v4|v6|wrap|subnet|math)|nthhost|network_in_\\w+|next_nth_usable|cidr_merge|hwaddr|macaddr)",
                    "take the address apart with split('/') or regex_search"),
            Map.entry(
                    "filter (version_sort|natural_sort)", "sort orders text, and \"is version\" compares two versions"),
            Map.entry("filter (dict|dict_kv)", "write dict(PAIRS), or {KEY: VALUE}"),
            Map.entry("filter (lists_mergeby|groupby_as_dict)", "use rekey_on_member and combine"),
            Map.entry("filter (to|from)_(ini|toml|csv|xml)", "use JSON or YAML, or write the lines in a template"),
            Map.entry(
                    "filter (un)?vault", "keep the value in an encrypted variable, which is decrypted when it is used"),
            Map.entry("filter urlize", "make the links with regex_replace"),
            Map.entry(
                    "filter (failed|changed|succeeded|success|skipped|version_compare|version|search|match)",
                    "this is a test: write \"is\" in place of \"|\""),
            Map.entry("test vault_encrypted", "\"is vaulted_file\" tells whether a file is encrypted"),
            Map.entry("test escaped", "no text is marked as escaped: use \"| escape\" once, where it is printed"),
            Map.entry("method (translate|maketrans)", "use replace or regex_replace"),
            Map.entry("method iter(items|keys|values)", "write items(), keys() or values()"),
            Map.entry("method has_key", "write KEY in MAPPING"),
            Map.entry("function lipsum", "write the text itself"));

    private Lacking() {}

    /** What to do instead; {@code name} may have a collection's name before it. */
    static Optional<String> nearest(String kind, String name) {
        String subject = kind + " " + name.substring(name.lastIndexOf('.') + 1);
        return NEAREST.entrySet().stream()
                .filter(entry -> subject.matches(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
