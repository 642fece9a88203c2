package org.woolyprovision.core.command;

import java.util.AbstractList;
import java.util.RandomAccess;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A text's lines, as Python's {@code splitlines} gives them. Each is made when it is asked for, as there may be millions. */
final class Lines extends AbstractList<String> implements RandomAccess {
    private static final Pattern LINE_END = Pattern.compile("\\R|[\\x1c-\\x1e]");

    private final String text;
    private int @Nullable [] ends;

    Lines(String text) {
        this.text = text;
    }

    @Override
    public String get(int index) {
        int[] all = ends();
        int before = index == 0 ? -1 : all[index - 1];
        return text.substring(before + (text.startsWith("\r\n", before) ? 2 : 1), all[index]);
    }

    @Override
    public int size() {
        return ends().length;
    }

    /** Where each line's own text ends. */
    private synchronized int[] ends() {
        if (ends == null) {
            boolean open = !text.isEmpty()
                    && !LINE_END.matcher(text.substring(text.length() - 1)).matches();
            ends = IntStream.concat(
                            LINE_END.matcher(text).results().mapToInt(MatchResult::start),
                            open ? IntStream.of(text.length()) : IntStream.empty())
                    .toArray();
        }
        return ends;
    }
}
