package org.woolyprovision.engine.playbook.load;

import java.util.Set;
import java.util.TreeSet;

/** The keywords that each place of a playbook takes, for those who describe the language. */
public record KeywordLists(
        Set<String> play,
        Set<String> playbookImport,
        Set<String> block,
        Set<String> task,
        Set<String> loopControl,
        Set<String> directives) {

    public static KeywordLists supported() {
        return new KeywordLists(
                Vocabulary.PLAY.supported(),
                Vocabulary.PLAYBOOK_IMPORT.supported(),
                Vocabulary.BLOCK.supported(),
                Vocabulary.HANDLER.supported(),
                Vocabulary.LOOP_CONTROL.supported(),
                new TreeSet<>(Action.DIRECTIVES));
    }
}
