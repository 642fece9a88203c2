package org.woolyprovision.cli.terminal;

/** What a stretch of output means, and its colour. */
public enum Style {
    PLAIN(""),
    HEADING("1"),
    QUIET("2"),
    ERROR("1;31"),
    BAD("31"),
    GOOD("32"),
    CHANGE("33"),
    WARNING("35"),
    NOTE("36");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    String paint(String text) {
        return code.isEmpty() || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
