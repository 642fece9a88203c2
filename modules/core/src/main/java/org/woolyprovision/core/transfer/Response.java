package org.woolyprovision.core.transfer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.plan.CommandResult;

/**
 * What {@code source.sh} wrote as errors, taken apart.
 *
 * @param status of the last answer; 0 if no HTTP server gave one
 * @param headers of the last answer, by names in lower case; {@code location} is that of the last redirect
 * @param complaints the lines that are no headers
 */
record Response(int status, String reason, Map<String, String> headers, List<String> complaints) {
    static final int NOT_MODIFIED = 304;
    private static final int OK = 200;
    private static final String UNREAD = "unread: ";
    private static final Pattern STATUS = Pattern.compile("\\s*HTTP/[\\d.]+ (\\d{3}) ?(.*)");
    private static final Pattern FILE_NAME = Pattern.compile(
            "(?i)\\bfilename(?:\\s*=\\s*(?:\"((?:[^\"\\\\]|\\\\.)*)\"|([^;]*))|\\*\\s*=[^']*'[^']*'([^;]*))");

    static Response of(CommandResult result) {
        int status = 0;
        String reason = "";
        Map<String, String> headers = new HashMap<>();
        List<String> complaints = new ArrayList<>();
        boolean inBlock = false;
        for (String line : result.stderr().lines().toList()) {
            Matcher first = STATUS.matcher(line);
            // curl ends a block of headers with an empty line, and wget indents its own.
            if (first.matches()) {
                status = Integer.parseInt(first.group(1));
                reason = first.group(2).strip();
                headers.keySet().retainAll(Set.of("location"));
                inBlock = line.startsWith("HTTP");
            } else if (line.isBlank()) {
                inBlock = false;
            } else if ((inBlock && !line.matches("(curl|unread): .*")) || (status != 0 && line.startsWith("  "))) {
                String[] pair = (line.contains(":") ? line : line + ":").split(":", 2);
                headers.put(pair[0].strip().toLowerCase(Locale.ROOT), pair[1].strip());
            } else if (!line.matches("\\s*\\d{3}[ -].*")) {
                complaints.add(line);
            }
        }
        return new Response(status, reason, headers, complaints);
    }

    boolean refused() {
        return status != 0 && status != OK;
    }

    boolean failed() {
        return refused() || complaints.stream().anyMatch(line -> line.startsWith(UNREAD));
    }

    /** In Ansible's words, which playbooks test for. */
    String summary() {
        return refused()
                ? "HTTP Error " + status + ": " + reason
                : "OK (" + headers.getOrDefault("content-length", "unknown") + " bytes)";
    }

    String problem() {
        List<String> said = complaints.stream()
                .filter(line -> !line.startsWith(UNREAD))
                .limit(10)
                .toList();
        return refused() ? summary() : String.join("\n", said.isEmpty() ? complaints : said);
    }

    /** The name that the server gives, which holds no slash. */
    String fileName(Url url) {
        return FILE_NAME
                .matcher(headers.getOrDefault("content-disposition", ""))
                .results()
                .findFirst()
                .map(found -> found.group(3) != null
                        ? Url.decoded(found.group(3))
                        : found.group(1) != null ? found.group(1).replaceAll("\\\\(.)", "$1") : found.group(2))
                .map(name -> name.strip().replaceFirst("(?s).*/", ""))
                .filter(name -> !name.isEmpty())
                .orElseGet(() -> Url.fileName(headers.getOrDefault("location", url.text())));
    }
}
