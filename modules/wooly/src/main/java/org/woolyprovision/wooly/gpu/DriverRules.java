package org.woolyprovision.wooly.gpu;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Which NVIDIA driver each CUDA needs.
 *
 * @param cuda the image's CUDA version, where its name does not tell it
 * @param minimum the oldest driver that works, by CUDA's major version
 * @param shipped the driver that each CUDA version came with; an older one of its family works with limits
 */
public record DriverRules(Optional<String> cuda, Map<String, String> minimum, Map<String, String> shipped) {
    private static final Pattern CUDA_IN_NAME = Pattern.compile("cuda(\\d+(\\.\\d+)*)");

    public Optional<String> problem(String driver, String image) {
        return cudaOf(image)
                .map(DriverRules::major)
                .map(minimum::get)
                .filter(needed -> isKnown(driver) && isOlder(driver, needed))
                .map(needed -> "the NVIDIA driver is " + driver + ", and image " + image + " needs " + needed
                        + " or newer.\nUpgrade the driver"
                        + newestCudaFor(driver)
                                .map(version -> ", or set wooly_server_image to the cuda" + version + " image")
                                .orElse("")
                        + ".");
    }

    public Optional<String> warning(String driver, String image) {
        if (!isKnown(driver)) {
            return Optional.of("the driver was not checked, since nvidia-smi gives its version as " + driver + ".");
        }
        Optional<String> version = cudaOf(image).filter(known -> minimum.containsKey(major(known)));
        if (version.isEmpty()) {
            return Optional.of("the driver was not checked, since it is not known which one " + image
                    + " needs. Set wooly_server_cuda, and wooly_minimum_drivers if that CUDA is new.");
        }
        return version.map(shipped::get)
                .filter(usual ->
                        isOlder(driver, usual) && problem(driver, image).isEmpty())
                .map(usual -> "the NVIDIA driver " + driver + " is older than the " + usual + " that CUDA "
                        + version.get() + " came with. It works, with limits.");
    }

    private Optional<String> cudaOf(String image) {
        return cuda.or(() -> CUDA_IN_NAME
                .matcher(image)
                .results()
                .map(found -> found.group(1))
                .reduce((inRegistryName, inTag) -> inTag));
    }

    private Optional<String> newestCudaFor(String driver) {
        return shipped.keySet().stream()
                .filter(version -> Optional.ofNullable(minimum.get(major(version)))
                        .filter(needed -> !isOlder(driver, needed))
                        .isPresent())
                .max((one, other) -> Arrays.compare(numbers(one), numbers(other)));
    }

    private static boolean isKnown(String driver) {
        return numbers(driver).length > 0;
    }

    private static String major(String version) {
        return version.replaceFirst("\\..*", "");
    }

    private static boolean isOlder(String version, String than) {
        return Arrays.compare(numbers(version), numbers(than)) < 0;
    }

    private static long[] numbers(String version) {
        return Pattern.compile("\\d{1,9}")
                .matcher(version)
                .results()
                .mapToLong(number -> Long.parseLong(number.group()))
                .toArray();
    }
}
