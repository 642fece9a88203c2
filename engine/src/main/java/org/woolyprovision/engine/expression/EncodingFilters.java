package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters for JSON, Base64 and digests. Text is always UTF-8. */
final class EncodingFilters {
    private EncodingFilters() {}

    static void addTo(Library filters) {
        filters.add("to_json", "/ indent? sort_keys? ensure_ascii? separators?", call -> toJson(call, null, false));
        filters.add("to_nice_json", "indent? sort_keys? / ensure_ascii?", call -> toJson(call, 4L, true));
        filters.add("from_json", "", call -> Json.read(call.inputString()));
        filters.add(
                "b64encode",
                "",
                call -> Base64.getEncoder().encodeToString(call.text().getBytes(UTF_8)));
        filters.add("b64decode", "", EncodingFilters::fromBase64);
        filters.add(
                "hash",
                "hashtype?",
                call -> digest(call, call.choice("hashtype", "sha1", "md5", "sha224", "sha256", "sha384", "sha512")));
        filters.add("sha1 checksum", "", call -> digest(call, "sha1"));
        filters.add("md5", "", call -> digest(call, "md5"));
    }

    private static String toJson(Call call, @Nullable Long usualIndent, boolean usuallySorted) {
        Object width = call.get("indent", usualIndent);
        String indent = width == null
                ? null
                : width instanceof String text
                        ? text
                        : " ".repeat(Limits.characters((double) Types.whole(width, "the indent")));
        List<?> separators = call.get("separators") != null
                ? call.items("separators")
                : List.of(indent == null && usualIndent == null ? ", " : ",", ": ");
        if (separators.size() != 2) {
            throw call.error("takes two separators", "write separators=(',', ':')");
        }
        return new JsonLayout(
                        indent,
                        Types.isTruthy(call.get("sort_keys", usuallySorted)),
                        Types.isTruthy(call.get("ensure_ascii", true)),
                        Types.string(separators.get(0), "a separator"),
                        Types.string(separators.get(1), "a separator"))
                .write(call.input());
    }

    private static String fromBase64(Call call) {
        try {
            byte[] bytes = Base64.getDecoder().decode(call.inputString().replaceAll("\\s", ""));
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (IllegalArgumentException e) {
            throw call.error("got text that is not Base64", "check what produced it");
        } catch (CharacterCodingException e) {
            throw call.error(
                    "decoded bytes that are not UTF-8 text", "move binary data as a file, with the copy module");
        }
    }

    private static String digest(Call call, String algorithm) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance(algorithm.replace("sha", "SHA-"))
                            .digest(call.text().getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw call.error("cannot use " + algorithm + " on this Java runtime", "use hash('sha256')");
        }
    }
}
