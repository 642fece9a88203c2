package org.woolyprovision.engine.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.engine.vault.Vault;

/** A template file's content, without a byte order mark and with Unix newlines, and its name for messages. */
record TemplateText(String name, String content) {

    static TemplateText read(Path file) {
        Path here = Path.of("").toAbsolutePath();
        String name = (file.startsWith(here) ? here.relativize(file) : file).toString();
        ByteBuffer bytes = ByteBuffer.wrap(bytes(file, name));
        CharBuffer characters = CharBuffer.allocate(bytes.remaining());
        boolean broken = UTF_8.newDecoder().decode(bytes, characters, true).isError();
        String text = characters.flip().toString();
        // UTF-16 without a mark is valid UTF-8, in which every other character is NUL.
        int firstBad = text.indexOf('\0') >= 0 ? text.indexOf('\0') : broken ? text.length() : -1;
        if (firstBad >= 0) {
            String[] before = text.substring(0, firstBad).split("\n", -1);
            throw new InputException(Diagnostic.of("the template is not UTF-8 text")
                    .at(new SourceRange(name, before.length, before[before.length - 1].length() + 1, 1, ""))
                    .withRemedy("save it as UTF-8, or put it on the host unchanged with the copy module"));
        }
        String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
        return new TemplateText(name, unmarked.replace("\r\n", "\n").replace('\r', '\n'));
    }

    static boolean isEncrypted(Path file) {
        try {
            return Secrets.exist() && Vault.isEncrypted(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] bytes(Path file, String name) {
        try {
            return Vault.contentOf(file, SizeLimit.PARSED);
        } catch (NoSuchFileException e) {
            throw new InputException("the template " + name + " does not exist", "check the path");
        } catch (AccessDeniedException e) {
            throw new InputException("no permission to read the template " + name, "check its owner and mode");
        } catch (IOException e) {
            throw new InputException(
                    "cannot read the template " + name + ": " + e.getMessage(), "give the path of a readable file");
        }
    }

    /** From a line and column to a last line and column, all counted from 1; 0 where they are not known. */
    SourceRange range(int line, int column, int lastLine, int lastColumn) {
        int number = Math.max(1, line);
        int start = Math.max(1, column);
        String text = content.lines().skip(number - 1L).findFirst().orElse("");
        int end = lastLine > line ? text.length() : Math.min(lastColumn, text.length());
        return new SourceRange(name, number, start, Math.max(1, end - start + 1), text);
    }
}
