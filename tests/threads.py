import cv2

from tests.memo import unmemoised


def with_each_thread_count(work):
    """The results of `work` with one, two and five of OpenCV's threads."""
    usual, results = cv2.getNumThreads(), []
    try:
        for threads in (1, 2, 5):
            cv2.setNumThreads(threads)
            with unmemoised():
                results.append(work())
    finally:
        cv2.setNumThreads(usual)
    return results
