package org.woolyprovision.engine.ssh;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import net.schmizz.sshj.userauth.method.ChallengeResponseProvider;
import net.schmizz.sshj.userauth.password.Resource;

/** Answers the questions of one keyboard-interactive login, such as PAM's for a password and then for a code. */
final class Challenges implements ChallengeResponseProvider {
    private final Function<String, Optional<String>> answers;
    private String instruction = "";

    /** {@code answers} gets each question, after any instruction that came with it. */
    Challenges(Function<String, Optional<String>> answers) {
        this.answers = answers;
    }

    @Override
    public List<String> getSubmethods() {
        return List.of();
    }

    @Override
    @SuppressWarnings("rawtypes")
    public void init(Resource resource, String name, String text) {
        instruction += text.isBlank() ? "" : text.strip() + "\n";
    }

    @Override
    public char[] getResponse(String prompt, boolean echo) {
        String question = instruction + prompt;
        instruction = "";
        return answers.apply(question).orElse("").toCharArray();
    }

    @Override
    public boolean shouldRetry() {
        return false;
    }
}
