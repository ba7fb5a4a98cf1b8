// Files that the user picks, drops or pastes.
import { element, input, onClick } from "./dom.js";

const SVG_LEAST_SIDE_PX = 1200;
const SVG_MOST_SIDE_PX = 4096;

// As an image, an SVG can run no script and fetch nothing.
async function drawSvg(file: File): Promise<Blob | null> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  try {
    await image.decode();
    const side = Math.max(image.naturalWidth, image.naturalHeight);
    const scale = Math.min(Math.ceil(SVG_LEAST_SIDE_PX / side), SVG_MOST_SIDE_PX / side);
    const [width, height] = [
      Math.round(image.naturalWidth * scale),
      Math.round(image.naturalHeight * scale),
    ];
    const sheet = new OffscreenCanvas(width, height);
    sheet.getContext("2d")?.drawImage(image, 0, 0, width, height);
    return await sheet.convertToBlob();
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** An SVG becomes a PNG. The library reads all else from its own bytes. */
export async function asPicture(file: File): Promise<File> {
  if (!/\.svg$/iu.test(file.name) && file.type !== "image/svg+xml") return file;
  const drawn = await drawSvg(file);
  if (!drawn) throw new Error(`This browser cannot draw “${file.name}”. Export it as a PNG.`);
  return new File([drawn], `${file.name.replace(/\.svg$/iu, "")}.png`);
}

export function setUpIncoming(receive: (files: File[]) => void): void {
  const take = (list: FileList | null | undefined): boolean => {
    const files = [...(list ?? [])];
    if (files.length > 0) receive(files);
    return files.length > 0;
  };
  const picker = input("open-file");
  onClick("open", () => {
    picker.click();
  });
  picker.onchange = () => {
    take(picker.files);
    picker.value = "";
  };
  document.addEventListener("paste", (event) => {
    if (take(event.clipboardData?.files)) event.preventDefault();
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element("drop").hidden = false;
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) element("drop").hidden = true;
  });
  document.addEventListener("drop", (event) => {
    element("drop").hidden = true;
    if (take(event.dataTransfer?.files)) event.preventDefault();
  });
}
