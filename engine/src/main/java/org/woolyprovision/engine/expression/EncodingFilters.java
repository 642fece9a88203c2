package org.woolyprovision.engine.expression;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** Filters for JSON, Base64 and digests.  */
final class EncodingFilters {
    private static final String ANSIBLE_NAMESPACE = "361E6D51-FAEC-444A-9079-341386DA8E2E";
    // Ansible still takes these, and does nothing with them.
    private static final String IDLE = " vault_to_text? preprocess_unsafe?";

    private EncodingFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "to_json", "/ indent? sort_keys? ensure_ascii? separators?" + IDLE, call -> toJson(call, null, false));
        filters.add(
                "to_nice_json",
                "indent? sort_keys? / ensure_ascii? separators?" + IDLE,
                call -> toJson(call, 4L, true));
        filters.add("from_json", "", call -> Json.read(call.inputString()));
        filters.add(
                "tojson",
                "indent?",
                call -> toJson(call, null, true)
                        .replace("<", "\\u003c")
                        .replace(">", "\\u003e")
                        .replace("&", "\\u0026")
                        .replace("'", "\\u0027"));
        filters.add(
                "b64encode",
                "encoding? urlsafe?",
                call -> (call.flag("urlsafe") ? Base64.getUrlEncoder() : Base64.getEncoder())
                        .encodeToString(Bytes.encode(call.input(), call.string("encoding", "utf-8"))));
        filters.add("b64decode", "encoding? urlsafe?", EncodingFilters::fromBase64);
        filters.add("to_uuid", "namespace?", EncodingFilters::uuid);
        filters.add(
                "hash",
                "hashtype?",
                call -> digest(call, call.string("hashtype", "sha1").toLowerCase(Locale.ROOT)));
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
        List<?> separators = usualIndent == null && call.get("separators") != null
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
        String text = call.flag("urlsafe") ? call.text().replace('-', '+').replace('_', '/') : call.text();
        String digits = text.replaceAll("[^A-Za-z0-9+/]", "");
        int missing = -digits.length() & 3;
        if (missing == 3 || text.chars().filter(character -> character == '=').count() < missing) {
            throw call.error("got text that is not Base64", "check what produced it");
        }
        return Bytes.decode(Base64.getDecoder().decode(digits), call.string("encoding", "utf-8"));
    }

    private static String uuid(Call call) {
        String namespace = call.string("namespace", ANSIBLE_NAMESPACE).replaceAll("urn:|uuid:|[-{}]", "");
        if (!namespace.matches("\\p{XDigit}{32}")) {
            throw call.error("needs a UUID for its namespace", "leave it out to use Ansible's");
        }
        ByteArrayOutputStream name = new ByteArrayOutputStream();
        name.writeBytes(HexFormat.of().parseHex(namespace));
        name.writeBytes(Bytes.of(call.input()));
        ByteBuffer hash = ByteBuffer.wrap(digest("sha1", name.toByteArray()));
        // Six bits give way to the version, 5, and the variant.
        return new UUID((hash.getLong() & ~0xF000L) | 0x5000L, (hash.getLong() & (-1L >>> 2)) | Long.MIN_VALUE)
                .toString();
    }

    private static String digest(Call call, String algorithm) {
        return HexFormat.of().formatHex(digest(algorithm, Bytes.of(call.input())));
    }

    /** {@code algorithm} is named as in Python. */
    static byte[] digest(String algorithm, byte[] data) {
        try {
            return MessageDigest.getInstance(algorithm
                            .replace("sha3_", "SHA3-")
                            .replace("sha", "SHA-")
                            .replace('_', '/'))
                    .digest(data);
        } catch (NoSuchAlgorithmException e) {
            throw new InputException(
                    "the hash \"" + algorithm + "\" is not supported",
                    "use one of: md5, sha1, sha224, sha256, sha384, sha512 or sha3_256");
        }
    }
}
