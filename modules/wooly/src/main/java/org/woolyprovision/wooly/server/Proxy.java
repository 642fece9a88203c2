package org.woolyprovision.wooly.server;

import java.util.Map;
import java.util.TreeMap;
import org.woolyprovision.engine.module.Doc;

/** How a node reaches the image's registry. */
public record Proxy(
        @Doc("Its address, such as `http://HOST:PORT`.") String url,

        @Doc("The hosts that are reached without it, with commas.")
        String bypass) {

    Map<String, String> environment() {
        return new TreeMap<>(Map.of("HTTP_PROXY", url, "HTTPS_PROXY", url, "NO_PROXY", bypass));
    }
}
