package org.woolyprovision.engine.connect;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.transport.LocalProgram;

/** What an ssh_config can ask of the world outside it. */
interface Probes {

    /** For {@code Match exec}. */
    boolean succeeds(Setting command);

    /** For {@code CanonicalizeHostname}. */
    boolean resolves(String name);

    /** Asks nothing and answers no, for as long as nothing may be contacted. */
    final class Withheld implements Probes {
        private boolean wanted;

        boolean wereWanted() {
            return wanted;
        }

        @Override
        public boolean succeeds(Setting command) {
            wanted = true;
            return false;
        }

        @Override
        public boolean resolves(String name) {
            wanted = true;
            return false;
        }
    }

    /** Runs each command once, however many hosts lead to it. */
    final class Real implements Probes {
        private final Map<String, String> environment;
        private final Map<String, Boolean> answers = new ConcurrentHashMap<>();

        Real(Map<String, String> environment) {
            this.environment = environment;
        }

        @Override
        public boolean succeeds(Setting command) {
            return answers.computeIfAbsent(command.value(), text -> {
                try {
                    List<String> words = List.of(LocalProgram.shell(environment), "-c", text);
                    return LocalProgram.run(words, environment).exit() == 0;
                } catch (IOException e) {
                    throw new InputException(
                            "the command of " + command.origin() + " failed: " + e.getMessage(), "try it by hand");
                }
            });
        }

        @Override
        public boolean resolves(String name) {
            try {
                return InetAddress.getAllByName(name + ".").length > 0;
            } catch (UnknownHostException e) {
                return false;
            }
        }
    }
}
