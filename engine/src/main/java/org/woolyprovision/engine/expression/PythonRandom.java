package org.woolyprovision.engine.expression;

import java.math.BigInteger;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** Python's {@code random.Random}: the Mersenne Twister, so that a seed gives what it gives in Ansible. */
final class PythonRandom {
    private static final int SIZE = 624;
    private static final int SHIFT = 397;
    private static final SecureRandom ENTROPY = new SecureRandom();

    private final int[] state = new int[SIZE];
    private final boolean seeded;
    private int next;

    /** Without a seed, the numbers come from the system. */
    PythonRandom(@Nullable Object seed) {
        seeded = seed != null;
        if (seed instanceof String text) {
            byte[] digest = EncodingFilters.digest("sha512", Bytes.of(text));
            seed(new BigInteger(1, Bytes.of(text))
                    .shiftLeft(digest.length * Byte.SIZE)
                    .or(new BigInteger(1, digest)));
        } else if (seeded) {
            seed(BigInteger.valueOf(Types.whole(seed, "a seed that is not a string"))
                    .abs());
        }
    }

    private void seed(BigInteger seed) {
        state[0] = 19650218;
        for (int index = 1; index < SIZE; index++) {
            state[index] = 1812433253 * folded(index) + index;
        }
        int words = Math.max(1, (seed.bitLength() + Integer.SIZE - 1) / Integer.SIZE);
        int index = 1;
        for (int round = 0; round < Math.max(SIZE, words); round++) {
            int word = round % words;
            state[index] = (state[index] ^ (folded(index) * 1664525))
                    + seed.shiftRight(word * Integer.SIZE).intValue()
                    + word;
            index = after(index);
        }
        for (int round = 1; round < SIZE; round++) {
            state[index] = (state[index] ^ (folded(index) * 1566083941)) - index;
            index = after(index);
        }
        state[0] = Integer.MIN_VALUE;
    }

    private int folded(int index) {
        return state[index - 1] ^ (state[index - 1] >>> 30);
    }

    private int after(int index) {
        if (index + 1 < SIZE) {
            return index + 1;
        }
        state[0] = state[index];
        return 1;
    }

    private long bits(int count) {
        int following = (next + 1) % SIZE;
        int joined = (state[next] & Integer.MIN_VALUE) | (state[following] & Integer.MAX_VALUE);
        int word = state[(next + SHIFT) % SIZE] ^ (joined >>> 1) ^ ((joined & 1) == 0 ? 0 : 0x9908b0df);
        state[next] = word;
        next = following;
        word ^= word >>> 11;
        word ^= (word << 7) & 0x9d2c5680;
        word ^= (word << 15) & 0xefc60000;
        word ^= word >>> 18;
        return Integer.toUnsignedLong(word) >>> (Integer.SIZE - count);
    }

    /** From 0 to just under {@code bound}, which is positive. */
    long below(long bound) {
        if (!seeded) {
            return ENTROPY.nextLong(bound);
        }
        int count = Long.SIZE - Long.numberOfLeadingZeros(bound);
        long drawn;
        do {
            drawn = count <= Integer.SIZE
                    ? bits(count)
                    : bits(Integer.SIZE) | (bits(count - Integer.SIZE) << Integer.SIZE);
        } while (drawn >= bound);
        return drawn;
    }
}
