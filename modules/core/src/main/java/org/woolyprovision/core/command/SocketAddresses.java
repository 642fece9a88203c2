package org.woolyprovision.core.command;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.TaskFailure;

/** A host's name or address, as {@code /proc/net/tcp} and {@code tcp6} write it on a little-endian machine. */
record SocketAddresses(String host) implements Fact<List<String>> {
    private static final String MAPPED = "0000000000000000FFFF0000";

    @Override
    public Command command() {
        return Command.of("getent", "--no-idn", "ahosts", "--", host);
    }

    @Override
    public List<String> parse(CommandResult result) {
        List<String> literals =
                result.stdout().lines().map(line -> line.split("[\\s%]")[0]).toList();
        // getent passes over an address of a family that only the loopback interface has.
        if (literals.isEmpty() && !host.matches("\\d{1,3}(\\.\\d{1,3}){3}|[\\p{XDigit}:.]*:[\\p{XDigit}:.]*")) {
            throw new TaskFailure("the host does not know the name " + host + ". Give an address.");
        }
        return (literals.isEmpty() ? Stream.of(host) : literals.stream().distinct())
                .flatMap(SocketAddresses::forms)
                .toList();
    }

    private static Stream<String> forms(String literal) {
        try {
            InetAddress address = InetAddress.getByName(literal);
            ByteBuffer words = ByteBuffer.wrap(address.getAddress()).order(ByteOrder.LITTLE_ENDIAN);
            StringBuilder hex = new StringBuilder();
            while (words.hasRemaining()) {
                hex.append("%08X".formatted(words.getInt()));
            }
            return address.isAnyLocalAddress() ? Stream.of("any") : Stream.of(hex.toString(), MAPPED + hex);
        } catch (UnknownHostException e) {
            throw new TaskFailure(literal + " is not an address. Correct it.", e);
        }
    }
}
