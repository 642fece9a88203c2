package org.woolyprovision.engine.run;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Spelling;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.playbook.Playbook;

/** Which steps {@code --tags} and {@code --skip-tags} leave, by Ansible's rules. */
record TagFilter(Set<String> only, Set<String> skipped) {
    private static final Set<String> SPECIAL = Set.of("all", "always", "never", "tagged", "untagged");

    boolean selectsAll() {
        return (only.isEmpty() || only.contains("all")) && skipped.isEmpty();
    }

    boolean selects(Keywords keywords) {
        Set<String> tags = keywords.tags();
        return (tags.contains("always") || asksFor(tags)) && !skips(tags);
    }

    /** Whether the user asked for something in this play, as against its steps that always run. */
    boolean asksFor(Play play) {
        return keywordsIn(play).anyMatch(keywords -> asksFor(keywords.tags()) && !skips(keywords.tags()));
    }

    /** Warnings for the tags that were named but that no step has. */
    List<String> unused(Playbook playbook) {
        if (playbook.plays().stream().flatMap(Steps::of).anyMatch(Steps::isOpen)) {
            return List.of();
        }
        Set<String> used = playbook.plays().stream()
                .flatMap(TagFilter::keywordsIn)
                .flatMap(keywords -> keywords.tags().stream())
                .collect(Collectors.toSet());
        return Stream.concat(only.stream(), skipped.stream())
                .filter(tag -> !used.contains(tag) && !SPECIAL.contains(tag))
                .sorted()
                .map(tag -> "no task has the tag \"" + tag + "\""
                        + Spelling.nearest(tag, used)
                                .map(near -> "; did you mean \"" + near + "\"?")
                                .orElse(""))
                .toList();
    }

    private boolean asksFor(Set<String> tags) {
        boolean ordinary = !tags.contains("never");
        return ((only.isEmpty() || only.contains("all")) && ordinary)
                || !Collections.disjoint(only, tags)
                || (only.contains(tags.isEmpty() ? "untagged" : "tagged") && ordinary);
    }

    private boolean skips(Set<String> tags) {
        if (skipped.contains("all")) {
            return !tags.contains("always") || skipped.contains("always");
        }
        return !Collections.disjoint(skipped, tags) || skipped.contains(tags.isEmpty() ? "untagged" : "tagged");
    }

    private static Stream<Keywords> keywordsIn(Play play) {
        return Steps.of(play).flatMap(Steps::withCandidates).map(Steps::keywords);
    }
}
