/** The buy screen with no dialog open: its layout draws all of it. */
export default function NoDialog(): null {
  return null;
}
