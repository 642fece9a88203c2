package org.woolyprovision.engine.expression;

import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.Md5Crypt;
import org.apache.commons.codec.digest.Sha2Crypt;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.jspecify.annotations.Nullable;

/** Filters whose result differs each time, unless they are given a seed or a salt. */
final class RandomFilters {
    private static final String SALT = "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final String BASE64 = SALT.substring(2) + "+/";
    private static final long UNWRITTEN_ROUNDS = 5000;

    private RandomFilters() {}

    static void addTo(Library filters) {
        filters.add("random", "start? step? seed?", RandomFilters::random);
        filters.add("shuffle", "seed?", call -> {
            List<Object> items = new Internal.OwnList(call.inputItems());
            PythonRandom random = new PythonRandom(call.flag("seed") ? call.get("seed") : null);
            for (int index = items.size() - 1; index > 0; index--) {
                Collections.swap(items, index, (int) random.below(index + 1L));
            }
            return items;
        });
        filters.add("password_hash", "hashtype? salt? salt_size? rounds? ident?", RandomFilters::passwordHash);
    }

    private static @Nullable Object random(Call call) {
        boolean isNumber = Types.isWhole(call.input());
        if (!isNumber && (call.flag("start") || call.flag("step"))) {
            throw call.error("takes start and step only after a number", "leave them out, or slice the list");
        }
        long start = call.flag("start") ? call.whole("start") : 0;
        long step = call.flag("step") ? call.whole("step") : 1;
        long end = isNumber
                ? Types.whole(call.input(), call.inputTitle())
                : call.inputItems().size();
        long count = -Math.floorDiv(Types.whole(Arithmetic.apply(start, "-", end), "a range's length"), step);
        if (count <= 0) {
            throw call.error("has nothing to choose from", "give it a list with items, or an end above the start");
        }
        long chosen = start + step * new PythonRandom(call.get("seed")).below(count);
        return isNumber ? (Object) chosen : call.inputItems().get((int) chosen);
    }

    private static String passwordHash(Call call) {
        String type = call.choice(
                        "hashtype",
                        "sha512",
                        "sha256",
                        "md5",
                        "blowfish",
                        "sha512_crypt",
                        "sha256_crypt",
                        "md5_crypt",
                        "bcrypt")
                .replace("_crypt", "");
        byte[] password = Bytes.of(call.inputString());
        if (type.equals("md5")) {
            return Md5Crypt.md5Crypt(password, "$1$" + salt(call, 1, 8));
        } else if (!type.startsWith("sha")) {
            return bcrypt(call, password);
        }
        long rounds = rounds(call, type.equals("sha512") ? 656_000 : 535_000, 1000, 999_999_999);
        String setting = (rounds == UNWRITTEN_ROUNDS ? "" : "rounds=" + rounds + "$") + salt(call, 1, 16);
        return type.equals("sha512")
                ? Sha2Crypt.sha512Crypt(password, "$6$" + setting)
                : Sha2Crypt.sha256Crypt(password, "$5$" + setting);
    }

    private static String bcrypt(Call call, byte[] password) {
        String salt = salt(call, 22, 22)
                .chars()
                .mapToObj(letter -> String.valueOf(BASE64.charAt(SALT.indexOf(letter))))
                .collect(Collectors.joining());
        return OpenBSDBCrypt.generate(
                call.flag("ident") ? call.choice("ident", "2b", "2a", "2y") : "2b",
                password,
                Base64.getDecoder().decode(salt),
                (int) rounds(call, 12, 4, 31));
    }

    private static long rounds(Call call, long usual, long fewest, long most) {
        long rounds = call.flag("rounds") ? call.whole("rounds") : usual;
        if (rounds < fewest || rounds > most) {
            throw call.error("cannot make " + rounds + " rounds", "give from " + fewest + " to " + most);
        }
        return rounds;
    }

    private static String salt(Call call, int shortest, int longest) {
        String given = call.flag("salt") ? Values.text(call.get("salt")) : "";
        long length = !given.isEmpty() ? given.length() : call.flag("salt_size") ? call.whole("salt_size") : longest;
        if (length < shortest || length > longest || !given.matches("[./A-Za-z0-9]*")) {
            throw call.error(
                    "cannot use this salt",
                    "give from " + shortest + " to " + longest + " letters, digits, dots and slashes");
        }
        StringBuilder salt = new StringBuilder(given);
        PythonRandom random = new PythonRandom(null);
        while (salt.length() < length) {
            salt.append(SALT.charAt((int) random.below(SALT.length())));
        }
        return salt.toString();
    }
}
