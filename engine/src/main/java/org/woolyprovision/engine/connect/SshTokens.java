package org.woolyprovision.engine.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.local.LocalUser;

/**
 * Expands {@code %h}, {@code ${NAME}} and {@code ~} in the values of ssh options.
 *
 * @param alias the host as it was asked for
 * @param host the same after HostName
 */
record SshTokens(Map<String, String> environment, SshOptions options, String alias, String host) {
    private static final Pattern TOKEN = Pattern.compile("%(.?)");
    private static final Pattern REFERENCE = Pattern.compile("%(.?)|\\$\\{(\\w+)}|\\$(\\w+)");
    private static final Pattern SHELL_SYNTAX = Pattern.compile("^-|[\\s\\p{Cc}'\"`;&<>|(){}*?#]|\\$.|\\\\$");

    static Path home(Map<String, String> environment) {
        return Path.of(LocalUser.home(environment));
    }

    Path path(Setting setting) {
        return path(setting, Path.of(""));
    }

    /** A relative name is taken from {@code folder}. */
    Path path(Setting setting, Path folder) {
        String text = replace(
                REFERENCE,
                setting,
                found -> found.group(1) != null ? token(setting, found.group(1)) : variable(setting, found));
        return plainPath(setting.with(text), folder, environment);
    }

    /** With only {@code ~} expanded. */
    static Path plainPath(Setting setting, Path folder, Map<String, String> environment) {
        String text = setting.value().replaceFirst("^~" + Pattern.quote(System.getProperty("user.name")) + "/", "~/");
        if (text.startsWith("~") && !text.equals("~") && !text.startsWith("~/")) {
            throw setting.wrong("write out the other user's home folder");
        }
        try {
            return folder.resolve(text.startsWith("~") ? home(environment) + text.substring(1) : text)
                    .toAbsolutePath();
        } catch (InvalidPathException e) {
            throw setting.wrong("it is not a file name in this locale");
        }
    }

    /** For a shell. A host's or user's name comes from the inventory, and must not turn into a command. */
    String command(Setting setting) {
        return replace(TOKEN, setting, found -> {
            String value = token(setting, found.group(1));
            if ("hjknr".contains(found.group(1)) && SHELL_SYNTAX.matcher(value).find()) {
                throw new Setting(found.group() + " of " + setting.origin(), value)
                        .wrong("a shell would read part of it as syntax; write the name out in the command");
            }
            return value;
        });
    }

    /** A word of KnownHostsCommand. The tokens about the host's key stay, and so does {@code %%}. */
    String beforeTheKeyIsKnown(Setting word) {
        return replace(REFERENCE, word, found -> {
            if (found.group().matches("%[HIfKt%]") || found.group(3) != null) {
                return found.group();
            }
            return (found.group(1) != null ? token(word, found.group(1)) : variable(word, found)).replace("%", "%%");
        });
    }

    static String hostName(Setting hostName, String alias) {
        return replace(TOKEN, hostName, found -> switch (found.group(1)) {
            case "h" -> alias;
            case "%" -> "%";
            default -> throw hostName.wrong("its tokens are %h and %%");
        });
    }

    private static String replace(Pattern pattern, Setting setting, Function<MatchResult, String> value) {
        return pattern.matcher(setting.value()).replaceAll(found -> Matcher.quoteReplacement(value.apply(found)));
    }

    private String token(Setting setting, String letter) {
        return switch (letter) {
            case "%" -> "%";
            case "C" -> digest(LocalUser.hostName() + host + options.port() + options.user());
            case "d" -> home(environment).toString();
            case "h" -> host;
            case "i" -> "" + LocalUser.id();
            case "j" ->
                options.proxy()
                        .filter(proxy -> proxy.is("ProxyJump"))
                        .map(jump -> jump.setting().oneWord().value().replaceAll("^.*[,@/]|:[0-9]+$", ""))
                        .orElse("");
            case "k" -> options.first("HostKeyAlias").map(Setting::lowerCase).orElse(alias);
            case "L" -> LocalUser.hostName().replaceFirst("\\..*", "");
            case "l" -> LocalUser.hostName();
            case "n" -> alias;
            case "p" -> "" + options.port();
            case "r" -> options.user();
            case "u" -> System.getProperty("user.name");
            default ->
                throw new Setting("a token of " + setting.origin(), "%" + letter)
                        .wrong("the supported tokens are %C, %d, %h, %i, %j, %k, %L, %l, %n, %p, %r, %u and %%");
        };
    }

    private String variable(Setting setting, MatchResult found) {
        if (found.group(3) != null) {
            return environment.getOrDefault(found.group(3), found.group());
        }
        String value = environment.get(found.group(2));
        if (value == null) {
            throw setting.wrong("set the environment variable " + found.group(2) + ", or write the path out");
        }
        return value;
    }

    private static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
