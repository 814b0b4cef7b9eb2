// Files by name and size, each a link that downloads it.
import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { FileInfo, Outcome } from "../api/schema";
import { isFile, sizeInWords, TransfersContext } from "./files";
import "./files.css";

export function FileLink({ file }: { file: FileInfo }): JSX.Element {
  const transfers = useContext(TransfersContext);
  const name = <bdi>{file.name}</bdi>;
  return (
    <span class="ask-file-name">
      {transfers ? (
        <a href={transfers.downloadUrl(file)} download>
          {name}
        </a>
      ) : (
        name
      )}{" "}
      <span class="ask-file-size">{sizeInWords(file.size)}</span>
    </span>
  );
}

export function FileLinks({ files }: { files: FileInfo[] }): JSX.Element {
  return (
    <>
      {files.map((file, at) => (
        <FileLink key={at} file={file} />
      ))}
    </>
  );
}

/** The file that a call's backend replied with, if it did. */
export function Download({ outcome }: { outcome: Outcome | null | undefined }): JSX.Element | null {
  const result = outcome?.done?.result;
  if (!isFile(result)) return null;
  return (
    <div class="ask-download">
      <FileLink file={result} />
    </div>
  );
}
