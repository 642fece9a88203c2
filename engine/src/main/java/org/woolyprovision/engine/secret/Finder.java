package org.woolyprovision.engine.secret;

import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds many known texts in one pass. Safe for many threads. */
final class Finder {

    /** A text of this length is found anywhere, and a shorter one only as a word of its own. */
    static final int LONG = 6;

    private final Map<String, Set<String>> byStart = new ConcurrentHashMap<>();
    private final Set<String> words = ConcurrentHashMap.newKeySet();

    void add(String text) {
        if (text.length() < LONG) {
            words.add(text);
        } else {
            byStart.computeIfAbsent(text.substring(0, LONG), start -> ConcurrentHashMap.newKeySet())
                    .add(text);
        }
    }

    boolean isEmpty() {
        return byStart.isEmpty() && words.isEmpty();
    }

    /** The positions that belong to a known text. */
    BitSet in(String text) {
        BitSet found = new BitSet();
        if (isEmpty()) {
            return found;
        }
        for (int start = 0; start < text.length(); start++) {
            if (start + LONG <= text.length()) {
                for (String known : byStart.getOrDefault(text.substring(start, start + LONG), Set.of())) {
                    found.set(start, start + matched(known, text, start));
                }
            }
            if (!words.isEmpty() && (isEdge(text, start) || followsEscape(text, start))) {
                for (int end = start + 1; end < start + LONG && end <= text.length(); end++) {
                    if (isEdge(text, end) && words.contains(text.substring(start, end))) {
                        found.set(start, end);
                    }
                }
            }
        }
        return found;
    }

    /** The length of {@code known} if it stands here, or of its start if dots cut it short; otherwise 0. */
    private static int matched(String known, String text, int start) {
        int length = LONG;
        int most = Math.min(known.length(), text.length() - start);
        while (length < most && known.charAt(length) == text.charAt(start + length)) {
            length++;
        }
        return length == known.length() || text.startsWith("...", start + length) ? length : 0;
    }

    private static boolean isEdge(String text, int index) {
        return index == 0
                || index == text.length()
                || !Character.isLetterOrDigit(text.charAt(index - 1))
                || !Character.isLetterOrDigit(text.charAt(index));
    }

    private static boolean followsEscape(String text, int index) {
        return index >= 2 && text.charAt(index - 2) == '\\';
    }
}
