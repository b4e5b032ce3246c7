// Sends a form to the API. Unlike fetch, XMLHttpRequest tells how far an upload is.
import { words } from "./dom.js";

/** @typedef {{code?: string, message: string, anyway?: string, findings?: {code: string}[]}} ApiError */
/** @typedef {{error?: ApiError} & Record<string, any>} Answer */

/**
 * @type {(url: string, body: FormData, onProgress?: (share: number) => void,
 *   signal?: AbortSignal) => Promise<Answer>}
 */
export const send = (url, body, onProgress, signal) =>
  new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    signal?.addEventListener("abort", () => {
      resolve({ error: { code: "cancelled", message: words.cancelled } });
      request.abort();
    });
    request.onloadend = () => {
      const answer = request.response;
      // These come from nginx, in the site's language, with advice that is for a whole page.
      const isDown = !answer || ["no_worker", "flood"].includes(answer.error?.code);
      resolve(isDown ? { error: { code: "offline", message: words.offline } } : answer);
    };
    request.send(body);
  });
