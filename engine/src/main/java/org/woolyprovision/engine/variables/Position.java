package org.woolyprovision.engine.variables;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;

/**
 * Where in a playbook a host stands.
 *
 * @param playMagic such as {@code ansible_play_hosts}
 * @param unpublished what earlier items of this task's loop have set
 */
public record Position(
        Play play,
        Map<String, Object> playMagic,
        Keywords keywords,
        Map<String, @Nullable Object> loopVariables,
        Learned unpublished) {

    /** The same place, for a step with other keywords. */
    public Position at(Keywords other) {
        return new Position(play, playMagic, other, loopVariables, unpublished);
    }

    public Position withLoopVariables(Map<String, @Nullable Object> more) {
        Map<String, @Nullable Object> all = new HashMap<>(loopVariables);
        all.putAll(more);
        return new Position(play, playMagic, keywords, all, unpublished);
    }
}
