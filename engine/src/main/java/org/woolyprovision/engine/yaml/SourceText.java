package org.woolyprovision.engine.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.vault.Envelope;
import org.woolyprovision.engine.vault.Vault;

/** The text of a file that a user wrote, free of its encoding and line endings. */
public final class SourceText {
    private static final Pattern LINE_BREAK = Pattern.compile("[\\n\\x{85}\\x{2028}\\x{2029}]");

    private static final int MOST_LINES = 1_000_000;

    private final String name;
    private final String text;
    private final List<String> lines;
    private final BitSet secret;
    private boolean wasEncrypted;

    private SourceText(String name, String text) {
        this.name = name;
        this.text = text;
        boolean plain = text.indexOf(0x85) < 0 && text.indexOf(0x2028) < 0 && text.indexOf(0x2029) < 0;
        if (text.length() > MOST_LINES && LINE_BREAK.matcher(text).results().count() > MOST_LINES) {
            throw new InputException(
                    name + " has more than " + MOST_LINES + " lines", "check that it is the right file, or split it");
        }
        this.lines = List.of(plain ? text.split("\n", -1) : LINE_BREAK.split(text, -1));
        this.secret = SecretLines.in(lines);
    }

    /** Text that comes from no file; {@code origin} is shown in place of a file's name. */
    public static SourceText of(String text, String origin) {
        String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
        return new SourceText(origin, unmarked.replace("\r\n", "\n").replace('\r', '\n'));
    }

    /** Reads UTF-8, or UTF-16 that starts with a byte order mark. */
    public static SourceText read(Path file) {
        String name = nameOf(file);
        if (Files.isDirectory(file)) {
            throw new InputException(name + " is a folder", "name a file in it");
        }
        InputLog.note(file);
        try {
            byte[] bytes = SizeLimit.PARSED.read(file, name);
            if (!Envelope.isOne(bytes)) {
                return decode(bytes, name);
            }
            SourceText source =
                    decode(Vault.current().decrypt(bytes, name), name).concealed();
            source.wasEncrypted = true;
            return source;
        } catch (NoSuchFileException e) {
            throw new InputException("the file " + name + " does not exist", "check the path");
        } catch (AccessDeniedException e) {
            throw new InputException("cannot read " + name + ": permission denied", "make it readable to your user");
        } catch (IOException e) {
            throw new InputException("cannot read " + name + ": " + e.getMessage(), "check the path");
        }
    }

    /** How messages name a file: from the current folder when it lies inside it. */
    public static String nameOf(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        if (!file.getFileSystem().equals(FileSystems.getDefault())) {
            return "bundled:" + absolute.toString().replaceFirst("^/(bundled/)?", "");
        }
        Path current = Path.of("").toAbsolutePath();
        if (absolute.equals(current)) {
            return ".";
        }
        return (absolute.startsWith(current) ? current.relativize(absolute) : absolute).toString();
    }

    private static SourceText decode(byte[] bytes, String name) {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(2, bytes.length));
        Charset charset = start.equals("fffe") || start.equals("feff") ? StandardCharsets.UTF_16 : UTF_8;
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean broken = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        String text = decoded.flip().toString();
        int zero = text.indexOf('\0');
        if (!broken && zero < 0) {
            return of(text, name);
        }
        SourceText readable = of(zero < 0 ? text : text.substring(0, zero), name);
        int line = readable.lines.size();
        SourceRange place = readable.range(line, readable.lines.get(line - 1).length() + 1, 1);
        throw new InputException(Diagnostic.of("the file is not " + charset.name() + " text")
                .at(place.withoutText())
                .withRemedy("save it as UTF-8"));
    }

    /** The same text, none of which may be shown in a message. */
    public SourceText concealed() {
        SourceText copy = new SourceText(name, text);
        copy.secret.set(0, lines.size());
        copy.wasEncrypted = wasEncrypted;
        return copy;
    }

    /** Whether the file is encrypted with Ansible Vault. Whoever parses it tells {@code Secrets} of its values. */
    public boolean wasEncrypted() {
        return wasEncrypted;
    }

    String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public List<String> lines() {
        return lines;
    }

    /** A place in the text, counted from 1. It carries its line unless that may hold a secret. */
    public SourceRange range(int line, int column, int length) {
        boolean shown = line <= lines.size() && !secret.get(line - 1);
        return new SourceRange(name, line, column, Math.max(1, length), shown ? lines.get(line - 1) : "");
    }

    /** A line without the blanks around it. */
    public SourceRange wholeLine(int line) {
        String content = lines.get(line - 1);
        int indent = content.length() - content.stripLeading().length();
        return range(line, indent + 1, content.strip().length());
    }
}
